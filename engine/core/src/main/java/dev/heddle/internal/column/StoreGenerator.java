package dev.heddle.internal.column;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.IASTORE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.PUTFIELD;

import dev.heddle.internal.codegen.HiddenClassWriter;
import java.lang.invoke.MethodHandles;
import java.util.function.Consumer;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Writes the hidden {@link SplitStore} class for one record type, with a typed field for each array. */
final class StoreGenerator {
    private final HiddenClassWriter writer;
    private final RecordCode record;

    private StoreGenerator(Class<?> type, Flattening flattening) {
        writer = new HiddenClassWriter(SplitStore.class, type.getSimpleName());
        record = new RecordCode(writer, "slot", flattening);
    }

    static Class<? extends SplitStore> define(Class<?> type, Flattening flattening) {
        return new StoreGenerator(type, flattening).define();
    }

    private Class<? extends SplitStore> define() {
        String constructor = "(" + Type.getDescriptor(Flattening.class) + ")V";
        method("<init>", constructor, code -> {
            code.visitVarInsn(ALOAD, 0);
            code.visitVarInsn(ALOAD, 1);
            code.visitMethodInsn(INVOKESPECIAL, Type.getInternalName(SplitStore.class), "<init>", constructor, false);
        });
        method("bind", "([Ljava/lang/Object;)V", code -> record.forEachSlot(slot -> bind(code, slot)));

        method("get", "(I)Ljava/lang/Object;", record::read);
        method("set", "(ILjava/lang/Object;)V", record::write);
        method(
                "copy",
                "(I" + Type.getDescriptor(Store.class) + "I)V",
                code -> record.forEachSlotInUse(code, slot -> copy(code, slot)));
        method("clear", "(I)V", record::clear);
        return writer.define(MethodHandles.lookup()).lookupClass().asSubclass(SplitStore.class);
    }

    private void method(String name, String descriptor, Consumer<MethodVisitor> body) {
        writer.method(ACC_PUBLIC, name, descriptor, body);
    }

    private void bind(MethodVisitor code, int slot) {
        code.visitVarInsn(ALOAD, 0);
        code.visitVarInsn(ALOAD, 1);
        code.visitLdcInsn(slot);
        code.visitInsn(AALOAD);
        code.visitTypeInsn(CHECKCAST, record.arrayDescriptor(slot));
        record.accessField(code, PUTFIELD, slot);
    }

    private void copy(MethodVisitor code, int slot) {
        code.visitVarInsn(ALOAD, 2);
        code.visitTypeInsn(CHECKCAST, writer.name);
        record.accessField(code, GETFIELD, slot);
        code.visitVarInsn(ILOAD, 3);
        record.load(code, slot);
        code.visitInsn(record.elementType(slot).getOpcode(IASTORE));
    }
}
