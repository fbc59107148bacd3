package dev.heddle.internal.codegen;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.CHECKCAST;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.PUTSTATIC;
import static org.objectweb.asm.Opcodes.V17;

import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;

/** Writes and defines a final hidden class, whose code can use objects as constants. */
public final class HiddenClassWriter {
    public final String name;
    private final List<Object> constants = new ArrayList<>();
    private final List<Class<?>> constantTypes = new ArrayList<>();
    private final ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_FRAMES) {
        @Override
        protected String getCommonSuperClass(String first, String second) {
            return "java/lang/Object";
        }
    };

    /** Starts a class that is named after its superclass, and lies in the same package. */
    public HiddenClassWriter(Class<?> superclass, String suffix) {
        name = Type.getInternalName(superclass) + "$" + suffix;
        writer.visit(V17, ACC_FINAL | ACC_SUPER, name, null, Type.getInternalName(superclass), null);
    }

    public void field(String fieldName, String descriptor) {
        writer.visitField(ACC_PRIVATE, fieldName, descriptor, null, null);
    }

    /** Adds a method that ends by returning what its body leaves on the stack. */
    public void method(int access, String methodName, String descriptor, Consumer<MethodVisitor> body) {
        MethodVisitor code = writer.visitMethod(access, methodName, descriptor, null, null);
        body.accept(code);
        code.visitInsn(Type.getReturnType(descriptor).getOpcode(IRETURN));
        code.visitMaxs(0, 0);
    }

    /**
     * Pushes a static final field. JDK 17 compiles no method with a dynamic constant in a branch that has never run.
     */
    public <T> void pushConstant(MethodVisitor code, Class<T> type, T value) {
        code.visitFieldInsn(GETSTATIC, name, "constant" + constants.size(), Type.getDescriptor(type));
        constants.add(value);
        constantTypes.add(type);
    }

    private void initialiseConstants(MethodVisitor code) {
        String handles = Type.getInternalName(MethodHandles.class);
        String lookup = Type.getDescriptor(MethodHandles.Lookup.class);
        for (int index = 0; index < constants.size(); index++) {
            Type type = Type.getType(constantTypes.get(index));
            writer.visitField(
                    ACC_PRIVATE | ACC_STATIC | ACC_FINAL, "constant" + index, type.getDescriptor(), null, null);
            code.visitMethodInsn(INVOKESTATIC, handles, "lookup", "()" + lookup, false);
            code.visitLdcInsn(ConstantDescs.DEFAULT_NAME);
            code.visitLdcInsn(type);
            code.visitLdcInsn(index);
            code.visitMethodInsn(
                    INVOKESTATIC,
                    handles,
                    "classDataAt",
                    "(" + lookup + "Ljava/lang/String;Ljava/lang/Class;I)Ljava/lang/Object;",
                    false);
            code.visitTypeInsn(CHECKCAST, type.getInternalName());
            code.visitFieldInsn(PUTSTATIC, name, "constant" + index, type.getDescriptor());
        }
    }

    /** Defines the class, by a lookup of its package, and returns its own. */
    public MethodHandles.Lookup define(MethodHandles.Lookup home) {
        method(ACC_STATIC, "<clinit>", "()V", this::initialiseConstants);
        try {
            return home.defineHiddenClassWithClassData(writer.toByteArray(), List.copyOf(constants), true);
        } catch (IllegalAccessException impossible) {
            throw new LinkageError("Heddle cannot define a class in its own package", impossible);
        }
    }
}
