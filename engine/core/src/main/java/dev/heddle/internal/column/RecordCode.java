package dev.heddle.internal.column;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DCONST_0;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.FCONST_0;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.IFNULL;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.ISTORE;
import static org.objectweb.asm.Opcodes.LCMP;
import static org.objectweb.asm.Opcodes.LCONST_0;

import dev.heddle.Entity;
import dev.heddle.internal.codegen.HiddenClassWriter;
import java.lang.invoke.MethodHandle;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * The bytecode that moves one record type between values and arrays, which are fields of a class that is being written.
 *
 * <p>It calls the record's constructor and accessors through constant method handles. The compiler inlines those, so a
 * record that is read, used and dropped is never allocated.
 */
public final class RecordCode {
    /** The local variable that holds the row's index. */
    public static final int ROW = 1;

    /** The local variable that holds the record to write. Those after it are overwritten. */
    public static final int VALUE = 2;

    private static final String ENTITY = Type.getInternalName(Entity.class);

    private static final String NULL_FLAGS = Type.getInternalName(NullFlags.class);

    private final HiddenClassWriter owner;
    private final String prefix;
    private final Flattening flattening;

    /** Declares the fields, whose names start with the prefix. */
    RecordCode(HiddenClassWriter owner, String prefix, Flattening flattening) {
        this.owner = owner;
        this.prefix = prefix;
        this.flattening = flattening;
        forEachSlot(slot -> owner.field(field(slot), arrayDescriptor(slot)));
    }

    /** Pushes the row's record. */
    public void read(MethodVisitor code) {
        read(code, flattening.shape());
    }

    /**
     * Takes the record apart before it touches an array. JDK 17 does without a record inside a new record only if no
     * check that could fail comes between its making and its last use.
     */
    public void write(MethodVisitor code) {
        takeApart(code, flattening.shape(), VALUE);
        forEachSlotInUse(
                code,
                slot -> store(
                        code, slot, () -> code.visitVarInsn(elementType(slot).getOpcode(ILOAD), variableOf(slot))));
    }

    /** Drops the row's references. */
    void clear(MethodVisitor code) {
        forEachSlot(slot -> {
            if (elementType(slot).getSort() == Type.OBJECT) {
                store(code, slot, () -> pushZero(code, slot));
            }
        });
    }

    /** Reads or writes a slot's field, with {@code GETFIELD} or {@code PUTFIELD}. */
    public void accessField(MethodVisitor code, int opcode, int slot) {
        code.visitFieldInsn(opcode, owner.name, field(slot), arrayDescriptor(slot));
    }

    private String field(int slot) {
        return prefix + slot;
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
        flattening.nullFlags.jumpIfUnused(owner, code, present);
        load(code, nullSlot);
        code.visitJumpInsn(IFEQ, present);
        code.visitInsn(ACONST_NULL);
        code.visitJumpInsn(GOTO, done);
        code.visitLabel(present);
    }

    /** The local variable for a slot's value. A long or a double takes two places. */
    private static int variableOf(int slot) {
        return VALUE + 1 + 2 * slot;
    }

    /** Puts each field of the record that is in a local variable into its slot's variable. */
    private void takeApart(MethodVisitor code, Shape.Group group, int record) {
        for (int index = 0; index < group.fields().size(); index++) {
            call(code, group.access().accessors().get(index), () -> code.visitVarInsn(ALOAD, record));
            Shape field = group.fields().get(index);
            if (field instanceof Shape.Leaf leaf) {
                keep(code, leaf.slot());
            } else if (field instanceof Shape.Id id) {
                takeNullable(code, id, id.nullSlot(), () -> {
                    code.visitVarInsn(ALOAD, variableOf(id.nullSlot()) + 1);
                    code.visitTypeInsn(CHECKCAST, ENTITY);
                    code.visitMethodInsn(INVOKEVIRTUAL, ENTITY, "bits", "()J", false);
                    keep(code, id.bitsSlot());
                });
            } else if (field instanceof Shape.Group inner) {
                takeNullable(
                        code, inner, inner.nullSlot(), () -> takeApart(code, inner, variableOf(inner.nullSlot()) + 1));
            }
        }
    }

    /** Takes the value on the stack, and holds it in the spare place after its null flag's variable. */
    private void takeNullable(MethodVisitor code, Shape shape, int nullSlot, Runnable takePresent) {
        Label absent = new Label();
        Label done = new Label();
        code.visitInsn(DUP);
        code.visitVarInsn(ASTORE, variableOf(nullSlot) + 1);
        code.visitJumpInsn(IFNULL, absent);
        takePresent.run();
        keepZero(code, nullSlot);
        code.visitJumpInsn(GOTO, done);
        code.visitLabel(absent);
        owner.pushConstant(code, NullFlags.class, flattening.nullFlags);
        code.visitMethodInsn(INVOKEVIRTUAL, NULL_FLAGS, "use", "()V", false);
        takeNull(code, shape);
        code.visitLabel(done);
    }

    /** Leaves nothing of the row's earlier value, which a column would show and the collector would keep. */
    private void takeNull(MethodVisitor code, Shape shape) {
        if (shape instanceof Shape.Leaf leaf) {
            keepZero(code, leaf.slot());
        } else if (shape instanceof Shape.Id id) {
            keepZero(code, id.bitsSlot());
            code.visitInsn(ICONST_1);
            keep(code, id.nullSlot());
        } else if (shape instanceof Shape.Group group) {
            group.fields().forEach(field -> takeNull(code, field));
            code.visitInsn(ICONST_1);
            keep(code, group.nullSlot());
        }
    }

    private void keep(MethodVisitor code, int slot) {
        code.visitVarInsn(elementType(slot).getOpcode(ISTORE), variableOf(slot));
    }

    private void keepZero(MethodVisitor code, int slot) {
        pushZero(code, slot);
        keep(code, slot);
    }

    private void pushZero(MethodVisitor code, int slot) {
        int constant = switch (elementType(slot).getSort()) {
            case Type.LONG -> LCONST_0;
            case Type.FLOAT -> FCONST_0;
            case Type.DOUBLE -> DCONST_0;
            case Type.OBJECT -> ACONST_NULL;
            default -> ICONST_0;
        };
        code.visitInsn(constant);
    }

    void load(MethodVisitor code, int slot) {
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
        accessField(code, GETFIELD, slot);
        code.visitVarInsn(ILOAD, ROW);
    }

    private void call(MethodVisitor code, MethodHandle handle, Runnable arguments) {
        owner.pushConstant(code, MethodHandle.class, handle);
        arguments.run();
        code.visitMethodInsn(
                INVOKEVIRTUAL,
                Type.getInternalName(MethodHandle.class),
                "invokeExact",
                handle.type().toMethodDescriptorString(),
                false);
    }

    public void forEachSlot(IntConsumer action) {
        IntStream.range(0, flattening.elementTypes().size()).forEach(action);
    }

    /** Writes some code for each slot, which for the null flags runs only once they are in use. */
    void forEachSlotInUse(MethodVisitor code, IntConsumer write) {
        IntStream.range(0, flattening.elementTypes().size())
                .filter(slot -> !flattening.flagSlots.get(slot))
                .forEach(write);
        if (!flattening.flagSlots.isEmpty()) {
            Label done = new Label();
            flattening.nullFlags.jumpIfUnused(owner, code, done);
            flattening.flagSlots.stream().forEach(write);
            code.visitLabel(done);
        }
    }

    Type elementType(int slot) {
        Class<?> type = flattening.elementTypes().get(slot);
        return Type.getType(type.isPrimitive() ? type : Object.class);
    }

    public String arrayDescriptor(int slot) {
        return "[" + elementType(slot).getDescriptor();
    }
}
