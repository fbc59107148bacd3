package dev.heddle.internal.query.jit;

import static org.objectweb.asm.Opcodes.AALOAD;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.IALOAD;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IF_ACMPNE;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.NEW;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.RETURN;

import dev.heddle.internal.codegen.HiddenClassWriter;
import dev.heddle.internal.column.Layout;
import dev.heddle.internal.column.RecordCode;
import dev.heddle.internal.column.SplitStore;
import dev.heddle.internal.column.Store;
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
class BoundRowGenerator {
    /**
     * Makes a loop's row from its query, token and table, and the ids of the types that it may hold. Its result is an
     * {@code Object}, since JDK 17 forgets the exact class of what a method handle returns as any other type.
     */
    static final MethodType FACTORY =
            MethodType.methodType(Object.class, TableQuery.class, long.class, Table.class, int[].class);

    private static final MethodType CONSTRUCTOR =
            MethodType.methodType(void.class, TableQuery.class, long.class, Table.class);

    // The local variables of the code that loads the arrays.
    static final int TABLE = 3;
    static final int IDS = 4;
    private static final int ARRAYS = 5;

    final HiddenClassWriter writer;
    private final Class<?> superclass;
    private final List<Layout> layouts;
    private final List<RecordCode> records = new ArrayList<>();

    BoundRowGenerator(Class<? extends BoundRow> superclass, List<Layout> layouts) {
        this.superclass = superclass;
        this.layouts = layouts;
        writer = new HiddenClassWriter(superclass, "Generated");
        layouts.forEach(layout -> records.add(layout.codeIn(writer, "type" + records.size() + "slot")));
        writer.method(0, "read", "(ILjava/lang/Class;)Ljava/lang/Object;", code -> {
            chooseByStoreClass(code, 2, record -> {
                record.read(code);
                code.visitInsn(ARETURN);
            });
            code.visitInsn(ACONST_NULL);
        });
        writer.method(
                0,
                "write",
                "(ILjava/lang/Object;Ljava/lang/Class;)V",
                code -> chooseByStoreClass(code, 3, record -> {
                    record.write(code);
                    code.visitInsn(RETURN);
                }));
        writer.method(0, "holds", "(Ljava/lang/Class;)Z", code -> {
            chooseByStoreClass(code, 1, record -> {
                code.visitInsn(ICONST_1);
                code.visitInsn(IRETURN);
            });
            code.visitInsn(ICONST_0);
        });
    }

    /** Defines the class of a loop's row, and returns its {@link #FACTORY}. */
    static MethodHandle factoryFor(List<Layout> layouts) {
        BoundRowGenerator generator = new BoundRowGenerator(BoundRow.class, layouts);
        generator.constructor(CONSTRUCTOR);
        generator.writer.method(
                ACC_STATIC,
                "create",
                FACTORY.toMethodDescriptorString(),
                code -> generator.bind(code, () -> generator.construct(code, CONSTRUCTOR, 0)));
        MethodHandles.Lookup defined = generator.writer.define(MethodHandles.lookup());
        try {
            return defined.findStatic(defined.lookupClass(), "create", FACTORY);
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("Heddle cannot find its own row's factory", impossible);
        }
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
     * Gives a row the arrays of a table, and leaves it on the stack. It loads them all before it pushes the row. Stores
     * that directly follow an allocation need no barriers, which would use up the inlining budget.
     */
    final void bind(MethodVisitor code, Runnable pushRow) {
        List<Runnable> stores = new ArrayList<>();
        for (int type = 0; type < layouts.size(); type++) {
            RecordCode record = records.get(type);
            loadArrays(code, type);
            record.forEachSlot(slot -> {
                int variable = ARRAYS + 1 + stores.size();
                code.visitVarInsn(ALOAD, ARRAYS);
                code.visitLdcInsn(slot);
                code.visitInsn(AALOAD);
                code.visitTypeInsn(CHECKCAST, record.arrayDescriptor(slot));
                code.visitVarInsn(ASTORE, variable);
                stores.add(() -> {
                    code.visitInsn(DUP);
                    code.visitVarInsn(ALOAD, variable);
                    record.accessField(code, PUTFIELD, slot);
                });
            });
        }
        pushRow.run();
        stores.forEach(Runnable::run);
    }

    private void loadArrays(MethodVisitor code, int type) {
        code.visitVarInsn(ALOAD, TABLE);
        code.visitFieldInsn(GETFIELD, Type.getInternalName(Table.class), "stores", Type.getDescriptor(Store[].class));
        code.visitVarInsn(ALOAD, IDS);
        code.visitLdcInsn(type);
        code.visitInsn(IALOAD);
        code.visitInsn(AALOAD);
        code.visitTypeInsn(CHECKCAST, Type.getInternalName(SplitStore.class));
        code.visitFieldInsn(GETFIELD, Type.getInternalName(SplitStore.class), "arrays", "[Ljava/lang/Object;");
        code.visitVarInsn(ASTORE, ARRAYS);
    }

    /** Adds a constructor that passes its arguments on. */
    final void constructor(MethodType type) {
        writer.method(0, "<init>", type.toMethodDescriptorString(), code -> {
            code.visitVarInsn(ALOAD, 0);
            callConstructor(code, Type.getInternalName(superclass), type, 1);
        });
    }

    /** Pushes a new row, made from the local variables. */
    final void construct(MethodVisitor code, MethodType type, int firstArgument) {
        code.visitTypeInsn(NEW, writer.name);
        code.visitInsn(DUP);
        callConstructor(code, writer.name, type, firstArgument);
    }

    private static void callConstructor(MethodVisitor code, String owner, MethodType type, int firstArgument) {
        int variable = firstArgument;
        for (Class<?> parameter : type.parameterList()) {
            code.visitVarInsn(Type.getType(parameter).getOpcode(ILOAD), variable);
            variable += Type.getType(parameter).getSize();
        }
        code.visitMethodInsn(INVOKESPECIAL, owner, "<init>", type.toMethodDescriptorString(), false);
    }
}
