package dev.heddle.model;

import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;

/** A record type to be generated, and how the manual says that it is stored. Its fields are named f0, f1 and so on. */
record RecordShape(String name, Habit habit, List<Field> fields) {
    private static final int MAX_LEAVES = 64;
    private static final int MAX_DEPTH = 3;

    /** Either a leaf or a nested record; the other is null. */
    record Field(Leaf leaf, RecordShape nested) {}

    /** What the record does with its first field, which is an int unless the habit is plain. */
    enum Habit {
        PLAIN,
        CONSTRUCTOR_REFUSES_ZERO,
        CONSTRUCTOR_ADDS_ONE,
        ACCESSOR_ADDS_ONE
    }

    /** One shape in four is padded to just under, at or just over the limit of leaves. */
    static RecordShape random(Random random) {
        RecordShape shape = random(random, "Shape", 0);
        if (random.nextInt(4) != 0) {
            return shape;
        }
        List<Field> fields = new ArrayList<>(shape.fields);
        int wanted = MAX_LEAVES + random.nextInt(-2, 3);
        for (int leaves = shape.leaves(); leaves < wanted; leaves++) {
            fields.add(randomLeaf(random));
        }
        return new RecordShape(shape.name, shape.habit, fields);
    }

    private static RecordShape random(Random random, String name, int depth) {
        Habit habit = random.nextBoolean() ? Habit.PLAIN : pick(Habit.values(), random);
        List<Field> fields = new ArrayList<>();
        if (habit != Habit.PLAIN) {
            fields.add(new Field(Leaf.INT, null));
        }
        for (int more = random.nextInt(depth == 0 ? 9 : 4); more > 0; more--) {
            boolean nests = depth < MAX_DEPTH && random.nextInt(5) == 0;
            Field field =
                    nests ? new Field(null, random(random, name + "_" + fields.size(), depth + 1)) : randomLeaf(random);
            fields.addAll(Collections.nCopies(random.nextInt(8) == 0 ? 2 : 1, field));
        }
        return new RecordShape(name, habit, fields);
    }

    private static Field randomLeaf(Random random) {
        return new Field(pick(Leaf.values(), random), null);
    }

    private static <T> T pick(T[] choices, Random random) {
        return choices[random.nextInt(choices.length)];
    }

    boolean shouldBeSplit() {
        return keepsValues() && !fields.isEmpty() && leaves() <= MAX_LEAVES;
    }

    /** The leaves that are columns if this shape is split, by their paths. */
    Map<String, Leaf> columns() {
        Map<String, Leaf> columns = new LinkedHashMap<>();
        for (int index = 0; index < fields.size(); index++) {
            Field field = fields.get(index);
            String path = "f" + index;
            if (field.nested == null) {
                columns.put(path, field.leaf);
            } else if (field.nested.keepsValues()) {
                field.nested.columns().forEach((inner, leaf) -> columns.put(path + "." + inner, leaf));
            }
        }
        return columns;
    }

    private boolean keepsValues() {
        return habit == Habit.PLAIN || habit == Habit.CONSTRUCTOR_REFUSES_ZERO;
    }

    /** A nested record that is empty, or is kept whole, counts as one. */
    private int leaves() {
        return fields.stream()
                .mapToInt(field ->
                        field.nested != null && field.nested.keepsValues() ? Math.max(1, field.nested.leaves()) : 1)
                .sum();
    }
}
