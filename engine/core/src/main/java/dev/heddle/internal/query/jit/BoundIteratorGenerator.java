package dev.heddle.internal.query.jit;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;
import static org.objectweb.asm.Opcodes.IF_ICMPLT;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.POP;
import static org.objectweb.asm.Opcodes.PUTFIELD;

import dev.heddle.internal.codegen.TemplateSpecializer;
import dev.heddle.internal.column.Layout;
import dev.heddle.internal.query.AccessToken;
import dev.heddle.internal.query.TableQuery;
import dev.heddle.internal.storage.Table;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.util.Iterator;
import java.util.List;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Writes the {@link BoundIterator} class for some record types. */
final class BoundIteratorGenerator extends BoundRowGenerator {
    private static final String BASE = Type.getInternalName(BoundIterator.class);
    private static final String TO_ITERATOR = "()Ljava/util/Iterator;";
    private static final MethodType CONSTRUCTOR =
            MethodType.methodType(void.class, TableQuery.class, long.class, Table[].class, int[].class);

    private BoundIteratorGenerator(List<Layout> layouts) {
        super(BoundIterator.class, layouts);
    }

    /** Defines a class, and returns an iterator over nothing that can make others. */
    static BoundIterator prototypeFor(List<Layout> layouts) {
        return (BoundIterator) TemplateSpecializer.instantiate(
                TemplateSpecializer.constructorOf(new BoundIteratorGenerator(layouts).define()),
                null,
                0L,
                new Table[0],
                null);
    }

    private Class<?> define() {
        constructor(CONSTRUCTOR);
        writer.method(0, "another", CONSTRUCTOR.changeReturnType(Iterator.class).toMethodDescriptorString(), code -> {
            construct(code, CONSTRUCTOR, 1);
            code.visitMethodInsn(INVOKEVIRTUAL, BASE, "start", TO_ITERATOR, false);
        });
        writer.method(0, "bind", TO_ITERATOR, code -> {
            push(code, "table", Table.class);
            code.visitVarInsn(ASTORE, TABLE);
            push(code, "ids", int[].class);
            code.visitVarInsn(ASTORE, IDS);
            bind(code, () -> code.visitVarInsn(ALOAD, 0));
        });
        writer.method(ACC_PUBLIC, "hasNext", "()Z", BoundIteratorGenerator::hasNext);
        writer.method(ACC_PUBLIC, "next", "()Ljava/lang/Object;", BoundIteratorGenerator::next);
        return writer.define(MethodHandles.lookup()).lookupClass();
    }

    /** Writes {@code if (index < last || nextTable < endTable) return true; token = ENDED; return false;}. */
    private static void hasNext(MethodVisitor code) {
        Label more = new Label();
        jumpIfLess(code, "index", "last", more);
        jumpIfLess(code, "nextTable", "endTable", more);
        code.visitVarInsn(ALOAD, 0);
        code.visitLdcInsn(AccessToken.ENDED);
        code.visitFieldInsn(PUTFIELD, BASE, "token", "J");
        code.visitInsn(ICONST_0);
        code.visitInsn(IRETURN);
        code.visitLabel(more);
        code.visitInsn(ICONST_1);
    }

    /** Writes {@code if (index >= last) turnToNextTable(); index++; return this;}. */
    private static void next(MethodVisitor code) {
        Label inTable = new Label();
        jumpIfLess(code, "index", "last", inTable);
        code.visitVarInsn(ALOAD, 0);
        code.visitMethodInsn(INVOKEVIRTUAL, BASE, "turnToNextTable", TO_ITERATOR, false);
        code.visitInsn(POP);
        code.visitLabel(inTable);
        code.visitVarInsn(ALOAD, 0);
        code.visitInsn(DUP);
        push(code, "index", int.class);
        code.visitInsn(ICONST_1);
        code.visitInsn(IADD);
        code.visitFieldInsn(PUTFIELD, BASE, "index", "I");
    }

    private static void jumpIfLess(MethodVisitor code, String field, String otherField, Label target) {
        push(code, field, int.class);
        push(code, otherField, int.class);
        code.visitJumpInsn(IF_ICMPLT, target);
    }

    private static void push(MethodVisitor code, String field, Class<?> type) {
        code.visitVarInsn(ALOAD, 0);
        code.visitFieldInsn(GETFIELD, BASE, field, Type.getDescriptor(type));
    }
}
