package dev.heddle.internal.schema;

import dev.heddle.Entity;
import dev.heddle.internal.codegen.ClassFiles;
import java.lang.reflect.RecordComponent;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;

/**
 * Proves from its bytecode that a record can be taken apart and built again unchanged, as every read of a split record
 * does. Each accessor must return its field, and each constructor parameter must reach its field untouched.
 *
 * <p>Checks that throw are fine, unless they look inside a mutable argument: that could change it, or start to fail on
 * a later read. Whatever is not understood counts against splitting, which costs only speed.
 */
public final class RebuildCheck {
    private static final String SUPER_CALL = "java/lang/Record.<init>()V";
    private static final String NULL_CHECK = "java/util/Objects.requireNonNull(Ljava/lang/Object;)Ljava/lang/Object;";
    private static final String NULL_CHECK_WITH_TEXT =
            "java/util/Objects.requireNonNull(Ljava/lang/Object;Ljava/lang/String;)Ljava/lang/Object;";

    /** Kotlin's checks throw if their first argument is null, and return nothing. */
    private static final String KOTLIN_CHECKS = "kotlin/jvm/internal/Intrinsics.";

    private static final String KOTLIN_NULL_CHECK = KOTLIN_CHECKS + "checkNotNull(Ljava/lang/Object;)V";
    private static final Set<String> KOTLIN_NULL_CHECKS_WITH_TEXT = Set.of(
            KOTLIN_CHECKS + "checkNotNull(Ljava/lang/Object;Ljava/lang/String;)V",
            KOTLIN_CHECKS + "checkNotNullParameter(Ljava/lang/Object;Ljava/lang/String;)V",
            KOTLIN_CHECKS + "checkNotNullExpressionValue(Ljava/lang/Object;Ljava/lang/String;)V");
    private static final Instruction DISCARD = new Instruction(Opcodes.POP, -1, "");

    private final List<RecordComponent> components;
    private final String owner;
    private final Map<String, List<Instruction>> methods;

    private RebuildCheck(RecordType record) throws NotSplittable {
        components = record.components;
        owner = Type.getInternalName(record.type);
        byte[] classFile = ClassFiles.of(record.type);
        if (classFile == null) {
            throw new NotSplittable("its class loader does not offer its class file, so its constructor is unknown");
        }
        try {
            methods = Instruction.byMethod(classFile);
        } catch (RuntimeException unreadable) {
            throw new NotSplittable("its class file cannot be read: " + unreadable);
        }
    }

    /** Returns whether the constructor is also known to be pure, as it calls nothing and reads no other field. */
    public static boolean require(RecordType record) throws NotSplittable {
        RebuildCheck check = new RebuildCheck(record);
        check.requirePlainAccessors();
        return check.requirePlainConstructor();
    }

    private void requirePlainAccessors() throws NotSplittable {
        for (RecordComponent component : components) {
            List<Instruction> code = code(component.getName(), Type.getMethodDescriptor(component.getAccessor()));
            if (code.size() != 3
                    || !code.get(0).loads(0)
                    || !code.get(1).equals(fieldInstruction(Opcodes.GETFIELD, component))) {
                throw new NotSplittable("its accessor " + component.getName() + "() does more than return the field");
            }
        }
    }

    private boolean requirePlainConstructor() throws NotSplittable {
        Type[] parameters =
                components.stream().map(c -> Type.getType(c.getType())).toArray(Type[]::new);
        List<Instruction> code =
                withoutNullChecks(code("<init>", Type.getMethodDescriptor(Type.VOID_TYPE, parameters)));
        Map<Integer, RecordComponent> byLocal = new HashMap<>();
        int local = 1;
        for (RecordComponent component : components) {
            byLocal.put(local, component);
            removePlainAssignments(code, local, component);
            readFieldAsParameter(code, local, component);
            local += Type.getType(component.getType()).getSize();
        }
        boolean isPure = true;
        for (int at = 0; at < code.size(); at++) {
            if (!leadsOnlyToThrow(code, at)) {
                requireHarmless(code, at, byLocal.get(code.get(at).local()));
                String member = code.get(at).member();
                isPure &= member.isEmpty() || member.equals(SUPER_CALL);
            }
        }
        return isPure;
    }

    /** Removes each {@code this.x = x}, so that any assignment that remains is of another kind. */
    private void removePlainAssignments(List<Instruction> code, int local, RecordComponent component)
            throws NotSplittable {
        List<Instruction> assignment = List.of(
                new Instruction(Opcodes.ALOAD, 0, ""),
                load(local, component),
                fieldInstruction(Opcodes.PUTFIELD, component));
        int at = Collections.indexOfSubList(code, assignment);
        if (at < 0) {
            throw alters(component);
        }
        for (; at >= 0; at = Collections.indexOfSubList(code, assignment)) {
            code.subList(at, at + assignment.size()).clear();
        }
    }

    /** Checks in a Kotlin {@code init} block read {@code this.x}, for which the rules of the parameter then hold. */
    private void readFieldAsParameter(List<Instruction> code, int local, RecordComponent component) {
        List<Instruction> read =
                List.of(new Instruction(Opcodes.ALOAD, 0, ""), fieldInstruction(Opcodes.GETFIELD, component));
        for (int at; (at = Collections.indexOfSubList(code, read)) >= 0; ) {
            code.remove(at);
            code.set(at, load(local, component));
        }
    }

    private static Instruction load(int local, RecordComponent component) {
        return new Instruction(Type.getType(component.getType()).getOpcode(Opcodes.ILOAD), local, "");
    }

    private static void requireHarmless(List<Instruction> code, int at, @Nullable RecordComponent parameter)
            throws NotSplittable {
        Instruction instruction = code.get(at);
        int opcode = instruction.opcode();
        Instruction next = code.get(Math.min(at + 1, code.size() - 1));
        if (parameter != null && instruction.stores()) {
            throw alters(parameter);
        }
        if (parameter != null && !onlyGlancesAt(next) && !isImmutable(parameter.getType(), new HashSet<>())) {
            throw new NotSplittable("its constructor uses '" + parameter.getName() + "', which may be mutable");
        }
        if (parameter != null && losesIdentity(parameter.getType()) && !onlyGlancesAt(next) && !callsGetter(next)) {
            throw new NotSplittable("its constructor may compare '" + parameter.getName()
                    + "' by identity, which splitting would not keep");
        }
        if (opcode == Opcodes.PUTFIELD
                || opcode == Opcodes.PUTSTATIC
                || opcode == Instruction.EXCEPTION_HANDLER
                || (instruction.loads(0) && !next.member().equals(SUPER_CALL))) {
            throw new NotSplittable("its constructor does more than check and store its arguments");
        }
    }

    private static boolean losesIdentity(Class<?> type) {
        return type.isRecord() || type == Entity.class;
    }

    private static boolean callsGetter(Instruction use) {
        return use.opcode() == Opcodes.INVOKEVIRTUAL && use.member().contains("()");
    }

    private static boolean onlyGlancesAt(Instruction use) {
        return switch (use.opcode()) {
            case Opcodes.IFNULL, Opcodes.IFNONNULL, Opcodes.ARRAYLENGTH, Opcodes.POP -> true;
            default -> false;
        };
    }

    /** Whether this is part of building an exception. A handler could catch it, but any handler fails the check. */
    private static boolean leadsOnlyToThrow(List<Instruction> code, int from) {
        for (Instruction instruction : code.subList(from, code.size())) {
            if (instruction.opcode() == Instruction.EXCEPTION_HANDLER) {
                return false;
            }
            if (instruction.transfersControl()) {
                return instruction.opcode() == Opcodes.ATHROW;
            }
        }
        return false;
    }

    /**
     * Reads {@code requireNonNull(x)} and {@code requireNonNull(x, "text")} as {@code x}, and drops {@code x = x}. It
     * reads Kotlin's checks as discarding their argument.
     */
    private static List<Instruction> withoutNullChecks(List<Instruction> code) {
        List<Instruction> kept = new ArrayList<>();
        for (Instruction instruction : code) {
            int last = kept.size() - 1;
            boolean afterLoad = last >= 0 && kept.get(last).opcode() == Opcodes.ALOAD;
            boolean afterText = last >= 0 && kept.get(last).opcode() == Opcodes.LDC;
            if ((afterText && instruction.member().equals(NULL_CHECK_WITH_TEXT))
                    || (afterLoad && instruction.stores() && kept.get(last).loads(instruction.local()))) {
                kept.remove(last);
            } else if (afterText && KOTLIN_NULL_CHECKS_WITH_TEXT.contains(instruction.member())) {
                kept.set(last, DISCARD);
            } else if (instruction.member().equals(KOTLIN_NULL_CHECK)) {
                kept.add(DISCARD);
            } else if (!instruction.member().equals(NULL_CHECK) && instruction.opcode() != Opcodes.CHECKCAST) {
                kept.add(instruction);
            }
        }
        return kept;
    }

    private static boolean isImmutable(Class<?> type, Set<Class<?>> seen) {
        if (type.isRecord()) {
            return !seen.add(type)
                    || RecordType.of(type).components.stream().allMatch(c -> isImmutable(c.getType(), seen));
        }
        // Many constructors copy a List, and building their app should not have to load the table of value types.
        return !type.isInterface() && Leaves.isLeafOr(ValueType.Trait.SPLITS, type);
    }

    private Instruction fieldInstruction(int opcode, RecordComponent component) {
        return new Instruction(opcode, -1, owner + "." + component.getName());
    }

    private List<Instruction> code(String name, String descriptor) throws NotSplittable {
        List<Instruction> code = methods.get(name + descriptor);
        if (code == null) {
            throw new NotSplittable("the class file that its loader offers is not the one that was loaded");
        }
        return code;
    }

    private static NotSplittable alters(RecordComponent component) {
        return new NotSplittable("its constructor may alter '" + component.getName() + "'");
    }
}
