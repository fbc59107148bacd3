package dev.heddle.internal.column;

import static dev.heddle.support.Refusals.assertIllegalArgument;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.World;
import dev.heddle.internal.codegen.ClassFiles;
import dev.heddle.support.Apps;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.lang.reflect.Constructor;
import java.util.Arrays;
import org.junit.jupiter.api.Test;

/** Layouts of records whose class loaders offer a class file from a later JDK, a broken one, or none. */
class ClassFileSourceTest {
    private static final int MAJOR_VERSION_LOW_BYTE = 7;

    /** Loads its own copy of {@link Reloaded}, and offers other bytes as that class's file. */
    private static final class Loader extends ClassLoader {
        private final byte[] offered;

        Loader(byte[] offered) {
            super(ClassFileSourceTest.class.getClassLoader());
            this.offered = offered;
        }

        Class<?> define() {
            byte[] real = ClassFiles.of(Reloaded.class);
            return defineClass(Reloaded.class.getName(), real, 0, real.length);
        }

        @Override
        public InputStream getResourceAsStream(String name) {
            return offered == null ? null : new ByteArrayInputStream(offered);
        }
    }

    private static Object instanceOfNewCopy(byte[] offered, int value) throws ReflectiveOperationException {
        Class<?> type = new Loader(offered).define();
        Constructor<?> constructor = type.getDeclaredConstructor(int.class);
        constructor.setAccessible(true);
        return constructor.newInstance(value);
    }

    private static Layout workingLayout(byte[] offered) throws ReflectiveOperationException {
        Object value = instanceOfNewCopy(offered, 7);
        Class<?> type = value.getClass();
        Store store = Layout.of(type).newStore();
        store.resize(0, 1);
        store.set(0, value);
        assertThat(store.get(0)).isEqualTo(value);
        return Layout.of(type);
    }

    @Test
    void aClassFileNewerThanAsmKnowsIsStillSplit() throws ReflectiveOperationException {
        byte[] future = ClassFiles.of(Reloaded.class);
        future[MAJOR_VERSION_LOW_BYTE] = 120;
        assertThat(workingLayout(future).slotOf("value", int[].class)).isZero();
    }

    @Test
    void aMissingOrBrokenClassFileMeansStorageByReference() throws ReflectiveOperationException {
        for (byte[] offered : Arrays.asList(
                null, new byte[3], Arrays.copyOf(ClassFiles.of(Reloaded.class), 40), ClassFiles.of(Loader.class))) {
            Layout layout = workingLayout(offered);
            assertIllegalArgument(() -> layout.slotOf("value", int[].class), "Reloaded", "by reference", "class file");
        }
    }

    @Test
    void oneEntityCanHaveHundredsOfTypesWithOneName() throws ReflectiveOperationException {
        Object[] components = new Object[200];
        for (int index = 0; index < components.length; index++) {
            components[index] = instanceOfNewCopy(ClassFiles.of(Reloaded.class), index);
        }
        try (Apps apps = new Apps(1)) {
            World world = apps.emptyWorld();
            Entity entity = world.spawn(components);
            assertThat(Arrays.stream(components).<Object>map(component -> world.get(entity, component.getClass())))
                    .containsExactly(components);
        }
    }
}
