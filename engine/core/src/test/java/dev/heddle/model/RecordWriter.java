package dev.heddle.model;

import dev.heddle.model.RecordShape.Field;
import dev.heddle.model.RecordShape.Habit;
import java.util.List;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Writes a shape's class file as javac would, but without equals, hashCode and toString, which storage has no use for.
 */
final class RecordWriter {
    private final RecordShape shape;
    private final List<Type> types;
    private final ClassWriter out = new ClassWriter(ClassWriter.COMPUTE_FRAMES);

    private RecordWriter(RecordShape shape) {
        this.shape = shape;
        types = shape.fields().stream().map(RecordWriter::typeOf).toList();
    }

    static byte[] classFileOf(RecordShape shape) {
        return new RecordWriter(shape).write();
    }

    private static Type typeOf(Field field) {
        return field.nested() == null
                ? Type.getType(field.leaf().type)
                : Type.getObjectType(field.nested().name());
    }

    private byte[] write() {
        int access = Opcodes.ACC_PUBLIC | Opcodes.ACC_FINAL | Opcodes.ACC_SUPER | Opcodes.ACC_RECORD;
        out.visit(Opcodes.V17, access, shape.name(), null, "java/lang/Record", null);
        for (int index = 0; index < types.size(); index++) {
            writeComponent("f" + index, types.get(index), index == 0 && shape.habit() == Habit.ACCESSOR_ADDS_ONE);
        }
        writeConstructor();
        out.visitEnd();
        return out.toByteArray();
    }

    private void writeComponent(String name, Type type, boolean addsOne) {
        out.visitRecordComponent(name, type.getDescriptor(), null).visitEnd();
        out.visitField(Opcodes.ACC_PRIVATE | Opcodes.ACC_FINAL, name, type.getDescriptor(), null, null)
                .visitEnd();
        MethodVisitor code = out.visitMethod(Opcodes.ACC_PUBLIC, name, Type.getMethodDescriptor(type), null, null);
        code.visitCode();
        code.visitVarInsn(Opcodes.ALOAD, 0);
        code.visitFieldInsn(Opcodes.GETFIELD, shape.name(), name, type.getDescriptor());
        if (addsOne) {
            code.visitInsn(Opcodes.ICONST_1);
            code.visitInsn(Opcodes.IADD);
        }
        code.visitInsn(type.getOpcode(Opcodes.IRETURN));
        code.visitMaxs(0, 0);
        code.visitEnd();
    }

    private void writeConstructor() {
        String descriptor = Type.getMethodDescriptor(Type.VOID_TYPE, types.toArray(Type[]::new));
        MethodVisitor code = out.visitMethod(Opcodes.ACC_PUBLIC, "<init>", descriptor, null, null);
        code.visitCode();
        code.visitVarInsn(Opcodes.ALOAD, 0);
        code.visitMethodInsn(Opcodes.INVOKESPECIAL, "java/lang/Record", "<init>", "()V", false);
        if (shape.habit() == Habit.CONSTRUCTOR_ADDS_ONE) {
            code.visitIincInsn(1, 1);
        } else if (shape.habit() == Habit.CONSTRUCTOR_REFUSES_ZERO) {
            refuseZero(code);
        }
        int slot = 1;
        for (int index = 0; index < types.size(); index++) {
            Type type = types.get(index);
            code.visitVarInsn(Opcodes.ALOAD, 0);
            code.visitVarInsn(type.getOpcode(Opcodes.ILOAD), slot);
            code.visitFieldInsn(Opcodes.PUTFIELD, shape.name(), "f" + index, type.getDescriptor());
            slot += type.getSize();
        }
        code.visitInsn(Opcodes.RETURN);
        code.visitMaxs(0, 0);
        code.visitEnd();
    }

    private static void refuseZero(MethodVisitor code) {
        String refusal = Type.getInternalName(IllegalArgumentException.class);
        Label accepted = new Label();
        code.visitVarInsn(Opcodes.ILOAD, 1);
        code.visitJumpInsn(Opcodes.IFNE, accepted);
        code.visitTypeInsn(Opcodes.NEW, refusal);
        code.visitInsn(Opcodes.DUP);
        code.visitMethodInsn(Opcodes.INVOKESPECIAL, refusal, "<init>", "()V", false);
        code.visitInsn(Opcodes.ATHROW);
        code.visitLabel(accepted);
    }
}
