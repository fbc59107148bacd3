package dev.heddle.internal.query.jit;

import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.LLOAD;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.PUTFIELD;

import dev.heddle.internal.codegen.HiddenClassWriter;
import dev.heddle.internal.column.Layout;
import dev.heddle.internal.column.RecordCode;
import dev.heddle.internal.column.SplitStore;
import dev.heddle.internal.column.Store;
import dev.heddle.internal.query.RowCursor;
import dev.heddle.internal.query.TableQuery;
import dev.heddle.internal.storage.Table;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Writes the {@link BoundRow} class for some record types. */
final class BoundRowGenerator {
    /** Makes a loop's row from its query, pass and table, and the ids of the types that it may hold. */
    static final MethodType FACTORY =
            MethodType.methodType(RowCursor.class, TableQuery.class, long.class, Table.class, int[].class);

    private static final String CONSTRUCTOR = MethodType.methodType(
                    void.class, TableQuery.class, long.class, Table.class)
            .toMethodDescriptorString();

    // The factory's local variables.
    private static final int TABLE = 3;
    private static final int IDS = 4;
    private static final int STORE = 5;

    private final HiddenClassWriter writer = new HiddenClassWriter(BoundRow.class, "Generated");
    private final List<Layout> layouts;
    private final List<RecordCode> records = new ArrayList<>();

    private BoundRowGenerator(List<Layout> layouts) {
        this.layouts = layouts;
        layouts.forEach(layout -> records.add(layout.codeIn(writer, "type" + records.size() + "slot")));
    }

    /** Defines a class, and returns its {@link #FACTORY}. */
    static MethodHandle factoryFor(List<Layout> layouts) {
        MethodHandles.Lookup defined = new BoundRowGenerator(layouts).define();
        try {
            return defined.findStatic(defined.lookupClass(), "create", FACTORY);
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("Heddle cannot find its own row's factory", impossible);
        }
    }

    private MethodHandles.Lookup define() {
        writer.method(0, "<init>", CONSTRUCTOR, code -> {
            code.visitVarInsn(ALOAD, 0);
            callConstructor(code, Type.getInternalName(BoundRow.class), 1);
        });
        writer.method(ACC_STATIC, "create", FACTORY.toMethodDescriptorString(), this::create);
        writer.method(0, "read", "(ILjava/lang/Class;)Ljava/lang/Object;", code -> {
            chooseByStoreClass(code, 2, record -> {
                record.read(code);
                code.visitInsn(ARETURN);
            });
            code.visitInsn(ACONST_NULL);
        });
        writer.method(0, "write", "(ILjava/lang/Object;Ljava/lang/Class;)Z", code -> {
            chooseByStoreClass(code, 3, record -> {
                record.write(code);
                code.visitInsn(ICONST_1);
                code.visitInsn(IRETURN);
            });
            code.visitInsn(ICONST_0);
        });
        return writer.define(MethodHandles.lookup());
    }

    /** Both sides of each comparison are constants, so one branch is left after inlining. */
    private void chooseByStoreClass(MethodVisitor code, int variable, Consumer<RecordCode> branch) {
        for (int type = 0; type < layouts.size(); type++) {
            Label other = new Label();
            code.visitVarInsn(ALOAD, variable);
            writer.pushConstant(code, Class.class, layouts.get(type).storeClass());
            code.visitJumpInsn(IF_ACMPNE, other);
            branch.accept(records.get(type));
            code.visitLabel(other);
        }
    }

    /**
     * It loads all arrays first. Stores that directly follow an allocation need no barriers, which would use up the
     * inlining budget.
     */
    private void create(MethodVisitor code) {
        List<Runnable> stores = new ArrayList<>();
        for (int type = 0; type < layouts.size(); type++) {
            RecordCode record = records.get(type);
            loadStore(code, type);
            record.forEachSlot(slot -> {
                int variable = STORE + 1 + stores.size();
                code.visitVarInsn(ALOAD, STORE);
                code.visitLdcInsn(slot);
                invoke(code, SplitStore.class, "array", Object.class, int.class);
                code.visitTypeInsn(CHECKCAST, record.arrayDescriptor(slot));
                code.visitVarInsn(ASTORE, variable);
                stores.add(() -> {
                    code.visitInsn(DUP);
                    code.visitVarInsn(ALOAD, variable);
                    record.accessField(code, PUTFIELD, slot);
                });
            });
        }
        code.visitTypeInsn(NEW, writer.name);
        code.visitInsn(DUP);
        callConstructor(code, writer.name, 0);
        stores.forEach(Runnable::run);
    }

    private void loadStore(MethodVisitor code, int type) {
        writer.pushConstant(code, Class.class, layouts.get(type).storeClass());
        code.visitVarInsn(ALOAD, TABLE);
        code.visitVarInsn(ALOAD, IDS);
        code.visitLdcInsn(type);
        code.visitInsn(IALOAD);
        invoke(code, Table.class, "store", Store.class, int.class);
        invoke(code, Class.class, "cast", Object.class, Object.class);
        code.visitTypeInsn(CHECKCAST, Type.getInternalName(SplitStore.class));
        code.visitVarInsn(ASTORE, STORE);
    }

    private static void callConstructor(MethodVisitor code, String owner, int firstArgument) {
        code.visitVarInsn(ALOAD, firstArgument);
        code.visitVarInsn(LLOAD, firstArgument + 1);
        code.visitVarInsn(ALOAD, firstArgument + TABLE);
        code.visitMethodInsn(INVOKESPECIAL, owner, "<init>", CONSTRUCTOR, false);
    }

    private static void invoke(MethodVisitor code, Class<?> owner, String name, Class<?> result, Class<?> parameter) {
        String descriptor = MethodType.methodType(result, parameter).toMethodDescriptorString();
        code.visitMethodInsn(INVOKEVIRTUAL, Type.getInternalName(owner), name, descriptor, false);
    }
}
