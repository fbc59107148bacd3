package dev.heddle.space;

import java.io.IOException;
import java.io.InputStream;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;

/**
 * Defines a hidden copy of a template class for each of the user's classes that it serves. The JIT compiler keeps a
 * profile for each copy. So a call that would see many classes in the original sees one, is inlined, and allocates no
 * record.
 */
final class Copies extends ClassValue<Constructor<?>> {
    private final Class<?> template;

    /** The template has one constructor, and no lambda or nested class. */
    Copies(Class<?> template) {
        this.template = template;
    }

    @Override
    protected Constructor<?> computeValue(Class<?> served) {
        try (InputStream classFile = template.getResourceAsStream(template.getSimpleName() + ".class")) {
            Class<?> copy = classFile == null
                    ? template
                    : MethodHandles.lookup()
                            .defineHiddenClass(classFile.readAllBytes(), true)
                            .lookupClass();
            return copy.getDeclaredConstructors()[0];
        } catch (IOException | IllegalAccessException impossible) {
            throw new LinkageError("Heddle cannot copy its own " + template.getName(), impossible);
        }
    }

    @SuppressWarnings({"unchecked", "TypeParameterUnusedInFormals"}) // The caller names a supertype of its template.
    <T> T create(Class<?> served, Object... arguments) {
        try {
            return (T) get(served).newInstance(arguments);
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("Heddle cannot construct its own " + template.getName(), impossible);
        }
    }
}
