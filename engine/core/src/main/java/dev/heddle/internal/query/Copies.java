package dev.heddle.internal.query;

import dev.heddle.internal.column.ClassFiles;
import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/**
 * Defines hidden copies of a template class. The JIT compiler keeps a profile for each copy, so calls that would see
 * many classes in the shared original see one in a copy, and are inlined.
 *
 * <p>A template names its own class in no signature and has no lambdas or nested classes.
 */
final class Copies {
    private final Class<?> template;
    private final byte @Nullable [] classFile;

    Copies(Class<?> template) {
        this.template = template;
        classFile = ClassFiles.of(template);
    }

    /** A new copy, or the slower template itself where its class file cannot be read. */
    Class<?> define(Object classData) {
        try {
            return classFile == null
                    ? template
                    : MethodHandles.lookup()
                            .defineHiddenClassWithClassData(classFile, classData, true)
                            .lookupClass();

        } catch (IllegalAccessException impossible) {
            throw new LinkageError("Heddle cannot define a class in its own package", impossible);
        }
    }

    /** The class that a copy was defined with, or the fallback for the template itself. */
    static <T> Class<? extends T> classData(MethodHandles.Lookup copy, Class<T> fallback) {
        try {
            Class<?> data = MethodHandles.classData(copy, ConstantDescs.DEFAULT_NAME, Class.class);
            return data == null ? fallback : data.asSubclass(fallback);
        } catch (IllegalAccessException impossible) {
            throw new LinkageError("Heddle cannot read its own class data", impossible);
        }
    }
}
