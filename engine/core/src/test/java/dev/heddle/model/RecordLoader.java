package dev.heddle.model;

import dev.heddle.model.RecordShape.Field;
import dev.heddle.model.RecordShape.Habit;
import java.io.ByteArrayInputStream;
import java.io.InputStream;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;

/** Defines the classes of one shape and makes their values. It serves their class files too, or none would be split. */
final class RecordLoader extends ClassLoader {
    private final Map<String, byte[]> classFiles = new HashMap<>();
    private final Map<String, Class<?>> classes = new HashMap<>();

    RecordLoader(RecordShape shape) {
        super(RecordLoader.class.getClassLoader());
        define(shape);
    }

    private void define(RecordShape shape) {
        if (shape != null && !classes.containsKey(shape.name())) {
            shape.fields().forEach(field -> define(field.nested()));
            byte[] bytes = RecordWriter.classFileOf(shape);
            classFiles.put(shape.name() + ".class", bytes);
            classes.put(shape.name(), defineClass(shape.name(), bytes, 0, bytes.length));
        }
    }

    @Override
    public InputStream getResourceAsStream(String name) {
        byte[] bytes = classFiles.get(name);
        return bytes == null ? super.getResourceAsStream(name) : new ByteArrayInputStream(bytes);
    }

    @SuppressWarnings("unchecked") // No source can name the type.
    Class<Object> classOf(RecordShape shape) {
        return (Class<Object>) classes.get(shape.name());
    }

    Object randomValue(RecordShape shape, Random random) {
        Object[] arguments =
                shape.fields().stream().map(field -> randomValue(field, random)).toArray();
        if (shape.habit() == Habit.CONSTRUCTOR_REFUSES_ZERO && arguments[0].equals(0)) {
            arguments[0] = 1;
        }
        try {
            return classOf(shape).getConstructors()[0].newInstance(arguments);
        } catch (ReflectiveOperationException broken) {
            throw new LinkageError("The generated class does not work", broken);
        }
    }

    private Object randomValue(Field field, Random random) {
        if (field.nested() == null) {
            return field.leaf().randomValue(random);
        }
        return random.nextInt(4) == 0 ? null : randomValue(field.nested(), random);
    }
}
