package dev.heddle.internal.column;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DCONST_0;
import static org.objectweb.asm.Opcodes.FCONST_0;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LCONST_0;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.V17;

import dev.heddle.Entity;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Writes the hidden {@link SplitStore} class for one record type.
 *
 * <p>The class has a typed field for each array and calls the record's constructor and accessors through constant method
 * handles. The compiler inlines those, so a record that is read, used and dropped is never allocated.
 */
final class StoreGenerator {
    private static final String SUPERCLASS = Type.getInternalName(SplitStore.class);
    private static final String ENTITY = Type.getInternalName(Entity.class);
    private static final Handle CLASS_DATA_AT = new Handle(
            H_INVOKESTATIC,
            Type.getInternalName(MethodHandles.class),
            "classDataAt",
            "(Ljava/lang/invoke/MethodHandles$Lookup;Ljava/lang/String;Ljava/lang/Class;I)Ljava/lang/Object;",
            false);
    private static final int ROW = 1;

    private final String name;
    private final Flattening flattening;
    private final List<MethodHandle> classData = new ArrayList<>();
    private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES) {
        @Override
        protected String getCommonSuperClass(String first, String second) {
            return "java/lang/Object";
        }
    };

    private StoreGenerator(Class<?> type, Flattening flattening) {
        name = SUPERCLASS + "$" + type.getSimpleName();
        this.flattening = flattening;
    }

    static Class<? extends SplitStore> define(Class<?> type, Flattening flattening) {
        StoreGenerator generator = new StoreGenerator(type, flattening);
        byte[] classFile = generator.write();
        try {
            return MethodHandles.lookup()
                    .defineHiddenClassWithClassData(classFile, List.copyOf(generator.classData), true)
                    .lookupClass()
                    .asSubclass(SplitStore.class);
        } catch (IllegalAccessException impossible) {
            throw new LinkageError("Heddle cannot define a class in its own package", impossible);
        }
    }

    private byte[] write() {
        writer.visit(V17, ACC_FINAL | ACC_SUPER, name, null, SUPERCLASS, null);
        forEachSlot(slot -> writer.visitField(ACC_PRIVATE, "slot" + slot, arrayDescriptor(slot), null, null));
        method("<init>", "(Ljava/util/List;)V", code -> {
            code.visitVarInsn(ALOAD, 0);
            code.visitVarInsn(ALOAD, 1);
            code.visitMethodInsn(INVOKESPECIAL, SUPERCLASS, "<init>", "(Ljava/util/List;)V", false);
        });
        method("bind", "([Ljava/lang/Object;)V", code -> forEachSlot(slot -> bind(code, slot)));
        method("get", "(I)Ljava/lang/Object;", code -> read(code, flattening.shape()));
        method("set", "(ILjava/lang/Object;)V", code -> writeFields(code, flattening.shape(), 2));
        method("copy", "(I" + Type.getDescriptor(Store.class) + "I)V", code -> forEachSlot(slot -> copy(code, slot)));
        method(
                "clear",
                "(I)V",
                code -> forEachSlot(slot -> {
                    if (elementType(slot).getSort() == Type.OBJECT) {
                        zero(code, slot);
                    }
                }));
        return writer.toByteArray();
    }

    private void method(String methodName, String descriptor, Consumer<MethodVisitor> body) {
        MethodVisitor code = writer.visitMethod(ACC_PUBLIC, methodName, descriptor, null, null);
        body.accept(code);
        code.visitInsn(Type.getReturnType(descriptor).getOpcode(IRETURN));
        code.visitMaxs(0, 0);
    }

    private void bind(MethodVisitor code, int slot) {
        code.visitVarInsn(ALOAD, 0);
        code.visitVarInsn(ALOAD, 1);
        code.visitLdcInsn(slot);
        code.visitInsn(AALOAD);
        code.visitTypeInsn(CHECKCAST, arrayDescriptor(slot));
        code.visitFieldInsn(PUTFIELD, name, "slot" + slot, arrayDescriptor(slot));
    }

    private void copy(MethodVisitor code, int slot) {
        code.visitVarInsn(ALOAD, 2);
        code.visitTypeInsn(CHECKCAST, name);
        code.visitFieldInsn(GETFIELD, name, "slot" + slot, arrayDescriptor(slot));
        code.visitVarInsn(ILOAD, 3);
        load(code, slot);
        code.visitInsn(elementType(slot).getOpcode(IASTORE));
    }

    /** Pushes the row's value of a shape. */
    private void read(MethodVisitor code, Shape shape) {
        Label present = new Label();
        Label done = new Label();
        if (shape instanceof Shape.Leaf leaf) {
            load(code, leaf.slot());
        } else if (shape instanceof Shape.Id id) {
            load(code, id.bitsSlot());
            code.visitInsn(LCONST_0);
            code.visitInsn(LCMP);
            code.visitJumpInsn(IFNE, present);
            nullIfFlagged(code, id.nullSlot(), present, done);
            load(code, id.bitsSlot());
            code.visitMethodInsn(INVOKESTATIC, ENTITY, "fromBits", "(J)L" + ENTITY + ";", false);
        } else if (shape instanceof Shape.Group group) {
            if (group.nullSlot() != Shape.Group.NEVER_NULL) {
                nullIfFlagged(code, group.nullSlot(), present, done);
            }
            call(code, group.access().constructor(), () -> group.fields().forEach(field -> read(code, field)));
        }
        code.visitLabel(done);
    }

    private void nullIfFlagged(MethodVisitor code, int nullSlot, Label present, Label done) {
        load(code, nullSlot);
        code.visitJumpInsn(IFEQ, present);
        code.visitInsn(ACONST_NULL);
        code.visitJumpInsn(GOTO, done);
        code.visitLabel(present);
    }

    /** Stores the fields of the record in a local variable. Deeper records use the variables after it. */
    private void writeFields(MethodVisitor code, Shape.Group group, int record) {
        for (int index = 0; index < group.fields().size(); index++) {
            MethodHandle accessor = group.access().accessors().get(index);
            Runnable value = () -> call(code, accessor, () -> code.visitVarInsn(ALOAD, record));
            Shape field = group.fields().get(index);
            int nested = record + 1;
            if (field instanceof Shape.Leaf leaf) {
                store(code, leaf.slot(), value);
            } else if (field instanceof Shape.Id id) {
                writeNullable(
                        code,
                        id,
                        id.nullSlot(),
                        value,
                        nested,
                        () -> store(code, id.bitsSlot(), () -> {
                            code.visitVarInsn(ALOAD, nested);
                            code.visitTypeInsn(CHECKCAST, ENTITY);
                            code.visitMethodInsn(INVOKEVIRTUAL, ENTITY, "bits", "()J", false);
                        }));
            } else if (field instanceof Shape.Group inner) {
                writeNullable(code, inner, inner.nullSlot(), value, nested, () -> writeFields(code, inner, nested));
            }
        }
    }

    private void writeNullable(
            MethodVisitor code, Shape shape, int nullSlot, Runnable value, int local, Runnable writePresent) {
        Label absent = new Label();
        Label done = new Label();
        value.run();
        code.visitVarInsn(ASTORE, local);
        code.visitVarInsn(ALOAD, local);
        code.visitJumpInsn(IFNULL, absent);
        zero(code, nullSlot);
        writePresent.run();
        code.visitJumpInsn(GOTO, done);
        code.visitLabel(absent);
        writeNull(code, shape);
        code.visitLabel(done);
    }

    /** Leaves nothing of the row's earlier value, which a column would show and the collector would keep. */
    private void writeNull(MethodVisitor code, Shape shape) {
        if (shape instanceof Shape.Leaf leaf) {
            zero(code, leaf.slot());
        } else if (shape instanceof Shape.Id id) {
            zero(code, id.bitsSlot());
            store(code, id.nullSlot(), () -> code.visitInsn(ICONST_1));
        } else if (shape instanceof Shape.Group group) {
            group.fields().forEach(field -> writeNull(code, field));
            store(code, group.nullSlot(), () -> code.visitInsn(ICONST_1));
        }
    }

    private void zero(MethodVisitor code, int slot) {
        int constant = switch (elementType(slot).getSort()) {
            case Type.LONG -> LCONST_0;
            case Type.FLOAT -> FCONST_0;
            case Type.DOUBLE -> DCONST_0;
            case Type.OBJECT -> ACONST_NULL;
            default -> ICONST_0;
        };
        store(code, slot, () -> code.visitInsn(constant));
    }

    private void load(MethodVisitor code, int slot) {
        pushArrayAndRow(code, slot);
        code.visitInsn(elementType(slot).getOpcode(IALOAD));
    }

    private void store(MethodVisitor code, int slot, Runnable value) {
        pushArrayAndRow(code, slot);
        value.run();
        code.visitInsn(elementType(slot).getOpcode(IASTORE));
    }

    private void pushArrayAndRow(MethodVisitor code, int slot) {
        code.visitVarInsn(ALOAD, 0);
        code.visitFieldInsn(GETFIELD, name, "slot" + slot, arrayDescriptor(slot));
        code.visitVarInsn(ILOAD, ROW);
    }

    private void call(MethodVisitor code, MethodHandle handle, Runnable arguments) {
        code.visitLdcInsn(
                new ConstantDynamic("_", Type.getDescriptor(MethodHandle.class), CLASS_DATA_AT, classData.size()));
        classData.add(handle);
        arguments.run();
        code.visitMethodInsn(
                INVOKEVIRTUAL,
                Type.getInternalName(MethodHandle.class),
                "invokeExact",
                handle.type().toMethodDescriptorString(),
                false);
    }

    private void forEachSlot(IntConsumer action) {
        IntStream.range(0, flattening.elementTypes().size()).forEach(action);
    }

    private Type elementType(int slot) {
        Class<?> type = flattening.elementTypes().get(slot);
        return Type.getType(type.isPrimitive() ? type : Object.class);
    }

    private String arrayDescriptor(int slot) {
        return "[" + elementType(slot).getDescriptor();
    }
}
