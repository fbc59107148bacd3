package dev.heddle.internal.column;

import static org.objectweb.asm.Opcodes.IF_ACMPEQ;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import dev.heddle.internal.codegen.HiddenClassWriter;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.invoke.MutableCallSite;
import org.objectweb.asm.Label;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/**
 * Whether any value of one component type, in any world, has ever held a null in place of a nested record or an entity.
 * Until one has, all the type's null flags are false, and its code neither reads nor writes them.
 *
 * <p>The answer is kept as a call site's target, which is never called. The compiler takes that for a constant, and
 * throws its code away when it changes. A plain field would leave a branch to null in code that is compiled early, and
 * JDK 17 would allocate the nested record there.
 *
 * <p>The new target shows before the old code is gone from all threads. So a thread that is about to store a null must
 * wait until the change is complete, or its old code would skip the flag. Whatever hands that row to another thread
 * then publishes both. A thread that has not seen the change touches only rows whose flags are false.
 */
public final class NullFlags {
    private static final MethodHandle UNUSED = newTarget();
    private static final MethodHandle IN_USE = newTarget();

    private final MutableCallSite site = new MutableCallSite(UNUSED);

    private volatile boolean changeIsComplete;

    /** Any method will do, since handles are told apart by identity. */
    private static MethodHandle newTarget() {
        try {
            return MethodHandles.lookup().findVirtual(NullFlags.class, "use", MethodType.methodType(void.class));
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("Heddle cannot find its own method", impossible);
        }
    }

    @SuppressWarnings("ReferenceEquality")
    boolean areInUse() {
        return site.getTarget() != UNUSED;
    }

    /** Public for the generated classes of other packages. */
    public void use() {
        if (!changeIsComplete) {
            change();
        }
    }

    private synchronized void change() {
        site.setTarget(IN_USE);
        changeIsComplete = true;
    }

    /** Writes {@code if (!areInUse()) goto target}, with no call that the compiler might leave in. */
    void jumpIfUnused(HiddenClassWriter owner, MethodVisitor code, Label target) {
        owner.pushConstant(code, MutableCallSite.class, site);
        code.visitMethodInsn(
                INVOKEVIRTUAL,
                Type.getInternalName(MutableCallSite.class),
                "getTarget",
                "()" + Type.getDescriptor(MethodHandle.class),
                false);
        owner.pushConstant(code, MethodHandle.class, UNUSED);
        code.visitJumpInsn(IF_ACMPEQ, target);
    }
}
