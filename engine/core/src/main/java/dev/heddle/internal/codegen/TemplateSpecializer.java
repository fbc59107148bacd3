package dev.heddle.internal.codegen;

import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.NOP;

import java.lang.constant.ConstantDescs;
import java.lang.invoke.MethodHandles;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.util.Arrays;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;

/**
 * Defines hidden copies of a template class. The JIT compiler keeps a profile for each copy, so calls that would see
 * many classes in the shared original see one in a copy, and are inlined.
 *
 * <p>A template names its own class in no signature and has no lambdas or nested classes.
 */
public final class TemplateSpecializer {
    /** Just over the bytes of code that HotSpot inlines at most. */
    private static final int TOO_LONG_TO_INLINE = 330;

    private final MethodHandles.Lookup home;
    private final Class<?> template;
    private final byte @Nullable [] classFile;

    /** Copies a template of the same package as the lookup's class. */
    public TemplateSpecializer(MethodHandles.Lookup home, Class<?> template) {
        this(home, template, ClassFiles.of(template));
    }

    private TemplateSpecializer(MethodHandles.Lookup home, Class<?> template, byte @Nullable [] classFile) {
        this.home = home;
        this.template = template;
        this.classFile = classFile;
    }

    /**
     * Copies in which some methods are padded, which is the one way that a library has to keep them from being inlined.
     */
    public TemplateSpecializer neverInlining(Set<String> methods) {
        if (classFile == null) {
            return this;
        }
        if (!Arrays.stream(template.getDeclaredMethods())
                .map(Method::getName)
                .toList()
                .containsAll(methods)) {
            throw new IllegalArgumentException(template + " lacks one of the methods " + methods + ".");
        }
        ClassWriter writer = new ClassWriter(0);
        ClassVisitor padding = new ClassVisitor(ASM9, writer) {
            @Override
            public MethodVisitor visitMethod(
                    int access, String name, String descriptor, String signature, String[] thrown) {
                MethodVisitor code = super.visitMethod(access, name, descriptor, signature, thrown);
                for (int count = 0; methods.contains(name) && count < TOO_LONG_TO_INLINE; count++) {
                    code.visitInsn(NOP);
                }
                return code;
            }
        };
        new ClassReader(classFile).accept(padding, 0);
        return new TemplateSpecializer(home, template, writer.toByteArray());
    }

    /** The one constructor of a new copy, or of the slower template itself where its class file cannot be read. */
    public Constructor<?> constructorOfNew(@Nullable Object classData) {
        return constructorOf(define(classData));
    }

    /** The one constructor of a hidden class, ready for {@link #instantiate}. */
    public static Constructor<?> constructorOf(Class<?> hidden) {
        Constructor<?> constructor = hidden.getDeclaredConstructors()[0];
        constructor.setAccessible(true);
        return constructor;
    }

    private Class<?> define(@Nullable Object classData) {
        if (classFile == null) {
            return template;
        }
        try {
            return (classData == null
                            ? home.defineHiddenClass(classFile, true)
                            : home.defineHiddenClassWithClassData(classFile, classData, true))
                    .lookupClass();
        } catch (IllegalAccessException impossible) {
            throw new LinkageError("Heddle cannot define a class in its own package", impossible);
        }
    }

    /** What a copy was defined with. The template itself gets null. */
    public static <T> @Nullable T classData(MethodHandles.Lookup copy, Class<T> type) {
        try {
            return MethodHandles.classData(copy, ConstantDescs.DEFAULT_NAME, type);
        } catch (IllegalAccessException impossible) {
            throw new LinkageError("Heddle cannot read its own class data", impossible);
        }
    }

    public static Object instantiate(Constructor<?> constructor, @Nullable Object... arguments) {
        try {
            return constructor.newInstance(arguments);
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError("Heddle cannot construct its own " + constructor.getName(), impossible);
        }
    }
}
