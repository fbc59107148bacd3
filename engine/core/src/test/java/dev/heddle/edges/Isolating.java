package dev.heddle.edges;

import java.io.IOException;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntFunction;

/** Defines its own copy of some classes, as a plugin's or a web application's loader would. */
final class Isolating extends ClassLoader {
    private final List<String> prefixes;

    Isolating(Class<?>... copied) {
        super(Isolating.class.getClassLoader());
        prefixes = Arrays.stream(copied).map(Class::getName).toList();
    }

    /** Makes instances of a new class that is named like {@link Twin}. */
    static IntFunction<Object> newTwinType() {
        try {
            Constructor<?> constructor =
                    new Isolating(Twin.class).loadClass(Twin.class.getName()).getConstructor(int.class);
            return value -> {
                try {
                    return constructor.newInstance(value);
                } catch (ReflectiveOperationException e) {
                    throw new LinkageError("A twin cannot be made", e);
                }
            };
        } catch (ReflectiveOperationException e) {
            throw new LinkageError("A twin type cannot be defined", e);
        }
    }

    @Override
    protected Class<?> loadClass(String name, boolean resolve) throws ClassNotFoundException {
        synchronized (getClassLoadingLock(name)) {
            Class<?> loaded = findLoadedClass(name);
            if (loaded != null || prefixes.stream().noneMatch(name::startsWith)) {
                return loaded != null ? loaded : super.loadClass(name, resolve);
            }
            try (InputStream in = getResourceAsStream(name.replace('.', '/') + ".class")) {
                byte[] bytes = in.readAllBytes();
                return defineClass(name, bytes, 0, bytes.length);
            } catch (IOException e) {
                throw new ClassNotFoundException(name, e);
            }
        }
    }
}
