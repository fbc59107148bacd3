package dev.heddle.internal.column;

import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import org.jspecify.annotations.Nullable;

/**
 * Defines hidden copies of a template class. The JIT compiler keeps a profile for each copy, so calls that would see
 * many classes in the shared original see one in a copy, and are inlined.
 *
 * <p>A template names its own class in no signature and has no lambdas or nested classes.
 */
public final class Copies {
    private final MethodHandles.Lookup home;
    private final Class<?> template;
    private final byte @Nullable [] classFile;

    /** Copies a template of the same package as the lookup's class. */
    public Copies(MethodHandles.Lookup home, Class<?> template) {
        this.home = home;
        this.template = template;
        classFile = ClassFiles.of(template);
    }

    /** A new copy, or the slower template itself where its class file cannot be read. */
    public Class<?> define(Object classData) {
        try {
            return classFile == null
                    ? template
                    : home.defineHiddenClassWithClassData(classFile, classData, true)
                            .lookupClass();

        } catch (IllegalAccessException impossible) {
            throw new LinkageError("Heddle cannot define a class in its own package", impossible);
        }
    }

    /** The class that a copy was defined with, or the fallback for the template itself. */
    public static <T> Class<? extends T> classData(MethodHandles.Lookup copy, Class<T> fallback) {
        try {
            Class<?> data = MethodHandles.classData(copy, ConstantDescs.DEFAULT_NAME, Class.class);
            return data == null ? fallback : data.asSubclass(fallback);
        } catch (IllegalAccessException impossible) {
            throw new LinkageError("Heddle cannot read its own class data", impossible);
        }
    }

    public static Object instantiate(Constructor<?> constructor, @Nullable Object... arguments) {
        try {
            constructor.setAccessible(true);
            return constructor.newInstance(arguments);
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("Heddle cannot construct its own " + constructor.getName(), impossible);
        }
    }

    /** The one constructor of a new copy. */
    public Constructor<?> constructorOfNew(Object classData) {
        return define(classData).getDeclaredConstructors()[0];
    }
}
