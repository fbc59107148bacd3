package dev.heddle.internal.schema;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;

/** As much of a bytecode instruction as {@link RebuildCheck} needs: its local variable, or the member that it names. */
record Instruction(int opcode, int local, String member) {
    /** A place that a jump can reach, so that patterns never match across one. */
    static final int JUMP_TARGET = -1;

    static final int EXCEPTION_HANDLER = -2;

    private static final int MAJOR_VERSION_OFFSET = 6;

    /** The instructions of each method, by name and descriptor. */
    static Map<String, List<Instruction>> byMethod(byte[] classFile) {
        // ASM refuses versions newer than it knows, though the few instructions read here have never changed.
        byte[] readable = classFile.clone();
        readable[MAJOR_VERSION_OFFSET] = 0;
        readable[MAJOR_VERSION_OFFSET + 1] = (byte) Opcodes.V17;
        Map<String, List<Instruction>> methods = new HashMap<>();
        ClassVisitor visitor = new ClassVisitor(Opcodes.ASM9) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] exceptions) {
                Listing listing = new Listing();
                methods.put(name + descriptor, listing.code);
                return listing;
            }
        };
        new ClassReader(readable).accept(visitor, ClassReader.SKIP_DEBUG | ClassReader.SKIP_FRAMES);
        return methods;
    }

    /** Written out, since the JVM takes 25 ms to link the first generated one, and every app's start would wait. */
    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof Instruction that
                && opcode == that.opcode
                && local == that.local
                && member.equals(that.member);
    }

    @Override
    public int hashCode() {
        return Objects.hash(opcode, local, member);
    }

    boolean loads(int variable) {
        return opcode >= Opcodes.ILOAD && opcode <= Opcodes.ALOAD && local == variable;
    }

    boolean stores() {
        return (opcode >= Opcodes.ISTORE && opcode <= Opcodes.ASTORE) || opcode == Opcodes.IINC;
    }

    /** Whether the next instruction to run may be another than the one that follows. */
    boolean transfersControl() {
        return (opcode >= Opcodes.IFEQ && opcode <= Opcodes.RETURN)
                || opcode == Opcodes.IFNULL
                || opcode == Opcodes.IFNONNULL
                || opcode == Opcodes.ATHROW;
    }

    private static final class Listing extends MethodVisitor {
        final List<Instruction> code = new ArrayList<>();

        Listing() {
            super(Opcodes.ASM9);
        }

        @Override
        public void visitInsn(int opcode) {
            code.add(new Instruction(opcode, -1, ""));
        }

        @Override
        public void visitVarInsn(int opcode, int local) {
            code.add(new Instruction(opcode, local, ""));
        }

        @Override
        public void visitFieldInsn(int opcode, String owner, String name, String descriptor) {
            code.add(new Instruction(opcode, -1, owner + "." + name));
        }

        @Override
        public void visitMethodInsn(int opcode, String owner, String name, String descriptor, boolean isInterface) {
            code.add(new Instruction(opcode, -1, owner + "." + name + descriptor));
        }

        @Override
        public void visitIincInsn(int local, int increment) {
            visitVarInsn(Opcodes.IINC, local);
        }

        @Override
        public void visitIntInsn(int opcode, int operand) {
            visitInsn(opcode);
        }

        @Override
        public void visitTypeInsn(int opcode, String type) {
            visitInsn(opcode);
        }

        @Override
        public void visitInvokeDynamicInsn(String name, String descriptor, Handle bootstrap, Object... arguments) {
            visitInsn(Opcodes.INVOKEDYNAMIC);
        }

        @Override
        public void visitJumpInsn(int opcode, Label target) {
            visitInsn(opcode);
        }

        @Override
        public void visitLabel(Label label) {
            visitInsn(JUMP_TARGET);
        }

        @Override
        public void visitLdcInsn(Object constant) {
            visitInsn(Opcodes.LDC);
        }

        @Override
        public void visitTableSwitchInsn(int min, int max, Label otherwise, Label... targets) {
            visitInsn(Opcodes.TABLESWITCH);
        }

        @Override
        public void visitLookupSwitchInsn(Label otherwise, int[] keys, Label[] targets) {
            visitInsn(Opcodes.LOOKUPSWITCH);
        }

        @Override
        public void visitMultiANewArrayInsn(String descriptor, int dimensions) {
            visitInsn(Opcodes.MULTIANEWARRAY);
        }

        @Override
        public void visitTryCatchBlock(Label start, Label end, Label handler, String type) {
            visitInsn(EXCEPTION_HANDLER);
        }
    }
}
