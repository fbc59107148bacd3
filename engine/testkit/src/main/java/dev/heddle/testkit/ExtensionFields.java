package dev.heddle.testkit;

import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.ParameterResolutionException;
import org.junit.jupiter.api.extension.RegisterExtension;
import org.junit.jupiter.api.extension.TestInstances;
import org.junit.platform.commons.support.AnnotationSupport;
import org.junit.platform.commons.support.ReflectionSupport;

/**
 * The fields that hold a test's {@link HeddleExtension}s. JUnit calls the extensions of all enclosing classes and
 * superclasses, in an order that differs between its versions, so only their fields tell which is nearest to the test.
 */
final class ExtensionFields {
    /** The depth counts the classes around the one that has the field. */
    private record Place(HeddleExtension extension, Field field, int depth) {
        boolean isNearerThan(Place other) {
            Class<?> owner = field.getDeclaringClass();
            Class<?> otherOwner = other.field.getDeclaringClass();
            return depth != other.depth
                    ? depth > other.depth
                    : owner != otherOwner && otherOwner.isAssignableFrom(owner);
        }
    }

    private final List<Place> places = new ArrayList<>();

    private ExtensionFields() {}

    static ExtensionFields of(ExtensionContext test) {
        ExtensionFields fields = new ExtensionFields();
        List<Object> outermostFirst =
                test.getTestInstances().map(TestInstances::getAllInstances).orElse(List.of());
        for (int depth = 0; depth < outermostFirst.size(); depth++) {
            Object instance = outermostFirst.get(depth);
            for (Field field : AnnotationSupport.findAnnotatedFields(instance.getClass(), RegisterExtension.class)) {
                Object value = ReflectionSupport.tryToReadFieldValue(field, instance)
                        .toOptional()
                        .orElse(null);
                if (value instanceof HeddleExtension extension) {
                    fields.places.add(new Place(extension, field, depth));
                }
            }
        }
        return fields;
    }

    /** Whether a nearer extension takes this one's place. One that is in no field is never replaced. */
    boolean replaces(HeddleExtension extension) {
        return places.stream().anyMatch(place -> place.extension == extension)
                && nearest().stream().noneMatch(place -> place.extension == extension);
    }

    void requireOneChoice() {
        List<Place> nearest = nearest();
        if (nearest.size() > 1) {
            throw new ParameterResolutionException("A test has one TestApp, but these fields each hold a"
                    + " HeddleExtension for it: "
                    + nearest.stream()
                            .map(place -> place.field.getDeclaringClass().getSimpleName() + "." + place.field.getName())
                            .collect(Collectors.joining(", "))
                    + ". Move each into a @Nested class with its tests, or make the further apps with TestApp.start.");
        }
    }

    private List<Place> nearest() {
        return places.stream()
                .filter(place -> places.stream().noneMatch(other -> other.isNearerThan(place)))
                .toList();
    }
}
