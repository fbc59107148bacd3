package dev.heddle.internal.types;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.time.Time;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.Map;

/** The class that keys a component, resource or event, and the refusal of likely mistakes. Any thread may call it. */
public final class Keys {
    private static final ClassValue<String> OBJECTIONS = new ClassValue<>() {
        @Override
        protected String computeValue(Class<?> type) {
            return objectionTo(type);
        }
    };

    private static final ClassValue<Boolean> TAGS = new ClassValue<>() {
        @Override
        protected Boolean computeValue(Class<?> type) {
            return type.isRecord() && type.getRecordComponents().length == 0;
        }
    };

    private Keys() {}

    /** Whether a type is a record without fields, whose instances are all alike. */
    public static boolean isTag(Class<?> type) {
        return TAGS.get(type);
    }

    /** A value's exact class, or the enum of a constant that has a body. */
    public static Class<?> of(Object value) {
        return value instanceof Enum<?> constant ? constant.getDeclaringClass() : value.getClass();
    }

    /** Like {@link #of}, given the value's class. */
    static Class<?> ofClass(Class<?> exact) {
        Class<?> parent = exact.getSuperclass();
        return parent != null && parent.isEnum() ? parent : exact;
    }

    /** The name that messages use for a type. */
    public static String nameOf(Class<?> type) {
        return type.getSimpleName().isEmpty() ? type.getName() : type.getSimpleName();
    }

    public static void requireComponentType(Class<?> type) {
        String objection = OBJECTIONS.get(requireNonNull(type, "A component type is null."));
        if (!objection.isEmpty()) {
            throw new IllegalArgumentException(nameOf(type) + " cannot be a component: " + objection + ".");
        }
    }

    /** The key of a resource that was given without one. */
    public static Class<?> ofResource(Object resource) {
        if (requireNonNull(resource, "The resource is null.") instanceof Class<?> type) {
            throw new IllegalArgumentException(
                    "A Class cannot be a resource: pass an instance of " + nameOf(type) + " instead.");
        }
        Class<?> key = of(resource);
        if (key.getClassLoader() == null && !Modifier.isPublic(key.getModifiers())) {
            throw new IllegalArgumentException(
                    "The resource's class, " + key.getName()
                            + ", is private to the JDK, so nothing could ask for it. Wrap it in a record, or give a type with it.");
        }
        return key;
    }

    public static void requireResourceType(Class<?> type) {
        if (requireNonNull(type, "The resource type is null.").isPrimitive()) {
            throw new IllegalArgumentException(type + " cannot be a resource type: wrap it in a record of your own.");
        }
    }

    public static void requireResource(Class<?> type, Object resource) {
        requireResourceType(type);
        if (!type.isInstance(requireNonNull(resource, "The resource is null. Remove it instead."))) {
            throw new IllegalArgumentException(
                    "A " + nameOf(resource.getClass()) + " cannot be the resource of type " + nameOf(type) + ".");
        }
    }

    /** For a type whose resource is to be replaced or removed. */
    public static void requireChangeable(Class<?> type) {
        requireResourceType(type);
        if (type == Time.class) {
            throw new IllegalArgumentException(
                    "The app's Time cannot be replaced or removed. Control it through TimeSettings.");
        }
    }

    public static void requireEvent(Object event) {
        requireEventType(requireNonNull(event, "The event is null.").getClass());
    }

    public static void requireEventType(Class<?> type) {
        if (type == String.class || type == Class.class || type.isPrimitive()) {
            throw new IllegalArgumentException("A " + nameOf(type)
                    + " cannot be an event: observers are found by the event's class. Use a record of your own.");
        }
    }

    public static long idOf(Entity entity) {
        return requireNonNull(entity, "The entity is null.").bits();
    }

    public static NullPointerException nullComponent(int index, int count) {
        return new NullPointerException("Component " + (index + 1) + " of " + count + " is null. Leave it out.");
    }

    public static IllegalArgumentException givenTwice(Class<?> type) {
        return new IllegalArgumentException(
                nameOf(type) + " is given twice, but an entity has one component of each type. Leave one out.");
    }

    private static String objectionTo(Class<?> type) {
        if (type == Class.class) {
            return "pass an instance, such as new Asleep(), not its class";
        }
        if (Template.class.isAssignableFrom(type)) {
            return "a prefab can only be the first argument of a spawn";
        }
        if (type == Entity.class) {
            return "wrap it in a record, such as record Target(Entity entity)";
        }
        if (type.isArray() || Collection.class.isAssignableFrom(type) || Map.class.isAssignableFrom(type)) {
            return "pass an array or collection's elements one by one, or wrap it in a record";
        }
        if (type.isPrimitive()) {
            return "wrap it in a record";
        }
        if (Modifier.isAbstract(type.getModifiers()) && !type.isEnum()) {
            return "it is an interface or abstract class, and components are keyed by their exact class. Name the"
                    + " concrete classes, or hold the value in a record";
        }
        return "";
    }
}
