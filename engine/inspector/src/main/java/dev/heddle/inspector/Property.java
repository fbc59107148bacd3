package dev.heddle.inspector;

import java.lang.reflect.AccessibleObject;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** A record's component or an object's field, which the inspector may read. */
record Property(String name, Class<?> type, AccessibleObject getter) {
    private static final ClassValue<List<Property>> OF_CLASS = new ClassValue<>() {
        @Override
        protected List<Property> computeValue(Class<?> type) {
            Stream<Property> all = type.isRecord()
                    ? Stream.of(type.getRecordComponents())
                            .map(part -> new Property(part.getName(), part.getType(), part.getAccessor()))
                    : Stream.<Class<?>>iterate(type, Objects::nonNull, Class::getSuperclass)
                            .flatMap(level -> Stream.of(level.getDeclaredFields()))
                            .filter(field -> !Modifier.isStatic(field.getModifiers()) && !field.isSynthetic())
                            .map(field -> new Property(field.getName(), field.getType(), field));
            // The fields of the JDK's and Heddle's own classes are no business of the user's.
            boolean isLibrary = type.getName().startsWith("java.")
                    || type.getName().matches("dev\\.heddle\\.(internal|time|prefab|state|space)\\..*");
            return type.isEnum() || (isLibrary && !type.isRecord())
                    ? List.of()
                    : all.filter(property -> property.getter.trySetAccessible()).toList();
        }
    };

    /** None for a type whose module hides them. */
    static List<Property> of(Class<?> type) {
        return OF_CLASS.get(type);
    }

    /** The chain of properties that a dotted path names, in any letter case. */
    static List<Property> along(Class<?> type, String path) {
        List<Property> chain = new ArrayList<>();
        for (String name : path.isEmpty() ? List.<String>of() : List.of(path.split("\\.", -1))) {
            Class<?> owner =
                    chain.isEmpty() ? type : chain.get(chain.size() - 1).type();
            chain.add(Stream.concat(
                            of(owner).stream().filter(each -> each.name.equals(name)),
                            of(owner).stream().filter(each -> each.name.equalsIgnoreCase(name)))
                    .findFirst()
                    .orElseThrow(
                            () -> new Refusal(owner.getSimpleName() + " has no field '" + name + "'. Its fields are "
                                    + of(owner).stream().map(Property::name).toList() + ".")));
        }
        return chain;
    }

    /** Null if the value or any on the way is. */
    static @Nullable Object read(@Nullable Object value, List<Property> chain) {
        for (int i = 0; i < chain.size() && value != null; i++) {
            value = chain.get(i).read(value);
        }
        return value;
    }

    @Nullable
    Object read(Object owner) {
        try {
            return getter instanceof Method accessor ? accessor.invoke(owner) : ((Field) getter).get(owner);
        } catch (ReflectiveOperationException thrown) {
            throw new Refusal("Reading the field '" + name + "' threw " + thrown.getCause());
        }
    }
}
