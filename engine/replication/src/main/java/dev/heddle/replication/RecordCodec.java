package dev.heddle.replication;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.AccessibleObject;
import java.lang.reflect.RecordComponent;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.LongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One record type's bytes, and its signature, which tells clients what those bytes mean. It is immutable. */
final class RecordCodec {
    static final int MOST_BYTES = 4_096;

    private enum Kind {
        BOOL,
        INT,
        FLOAT,
        DOUBLE,
        QUANTISED,
        TEXT,
        ENUM,
        ENTITY,
        RECORD
    }

    private record Part(
            String name,
            Class<?> type,
            Kind kind,
            MethodHandle getter,
            @Nullable RecordCodec inner) {}

    private static final Map<Class<?>, Kind> KINDS = Map.of(
            boolean.class,
            Kind.BOOL,
            byte.class,
            Kind.INT,
            short.class,
            Kind.INT,
            int.class,
            Kind.INT,
            long.class,
            Kind.INT,
            float.class,
            Kind.FLOAT,
            double.class,
            Kind.DOUBLE,
            String.class,
            Kind.TEXT,
            Entity.class,
            Kind.ENTITY);

    final Class<?> type;

    /** As in {@code Position(x:float,y:float)}. */
    final String signature;

    private final Part[] parts;
    private final MethodHandle constructor;

    /** What floats and doubles are multiples of, or 0. */
    private final double step;

    RecordCodec(Class<?> type, double step) {
        this(type, step, List.of());
    }

    private RecordCodec(Class<?> type, double step, List<Class<?>> outer) {
        this.type = type;
        this.step = step;
        if (!type.isRecord() || outer.contains(type)) {
            throw new IllegalArgumentException(
                    (outer.isEmpty()
                                    ? type.getSimpleName() + " is no record, and"
                                    : outer.get(0).getSimpleName() + " holds a " + type.getSimpleName() + ", which")
                            + " could change in place without notice, or has no fixed form. Replicate records of booleans, numbers, strings, enums, entities and other such records.");
        }
        List<Class<?>> path =
                Stream.<Class<?>>concat(outer.stream(), Stream.of(type)).toList();
        RecordComponent[] fields = type.getRecordComponents();
        parts = new Part[fields.length];
        try {
            RecordCodec.class.getModule().addReads(type.getModule());
            MethodHandles.Lookup lookup = MethodHandles.lookup();
            for (int index = 0; index < parts.length; index++) {
                Class<?> held = fields[index].getType();
                Kind kind = KINDS.getOrDefault(held, held.isEnum() ? Kind.ENUM : Kind.RECORD);
                // The field and not its accessor, which could give another value each time.
                MethodHandle getter = lookup.unreflectGetter(opened(type.getDeclaredField(fields[index].getName())));
                parts[index] = new Part(
                        fields[index].getName(),
                        held,
                        step > 0 && (kind == Kind.FLOAT || kind == Kind.DOUBLE) ? Kind.QUANTISED : kind,
                        getter.asType(MethodType.genericMethodType(1)),
                        kind == Kind.RECORD ? new RecordCodec(held, step, path) : null);
            }
            constructor = lookup.unreflectConstructor(opened(type.getDeclaredConstructor(
                            Stream.of(parts).map(Part::type).toArray(Class<?>[]::new))))
                    .asSpreader(Object[].class, parts.length)
                    .asType(MethodType.methodType(Object.class, Object[].class));
        } catch (ReflectiveOperationException impossible) {
            throw new LinkageError(type + " lacks the members of a record", impossible);
        }
        signature = Stream.of(parts)
                .map(part -> part.name + ":" + describe(part))
                .collect(Collectors.joining(",", outer.isEmpty() ? type.getSimpleName() + "(" : "(", ")"));
    }

    private <M extends AccessibleObject> M opened(M member) {
        if (!member.trySetAccessible()) {
            throw new IllegalArgumentException(type.getName() + " is closed to Heddle. Add 'opens "
                    + type.getPackageName() + " to dev.heddle.core, dev.heddle.replication;' to its module.");
        }
        return member;
    }

    private String describe(Part part) {
        return switch (part.kind) {
            // Unlike Double.toString, this is the same on every JDK.
            case QUANTISED ->
                "int*"
                        + new BigDecimal(step)
                                .round(MathContext.DECIMAL64)
                                .stripTrailingZeros()
                                .toPlainString();
            case ENUM ->
                Stream.of(part.type.getEnumConstants())
                        .map(constant -> ((Enum<?>) constant).name())
                        .collect(Collectors.joining("|", "{", "}"));
            case RECORD -> requireNonNull(part.inner).signature;
            default -> part.kind.name().toLowerCase(Locale.ROOT);
        };
    }

    /** The owner is for the error, if the value cannot be sent. */
    byte[] encode(Object record, @Nullable Entity owner) {
        try {
            ByteWriter out = new ByteWriter(16);
            write(record, out);
            byte[] bytes = out.toArray();
            if (bytes.length > MOST_BYTES) {
                throw new IllegalArgumentException(
                        "it takes " + bytes.length + " bytes, and " + MOST_BYTES + " is the most. Shorten its texts.");
            }
            return bytes;
        } catch (IllegalArgumentException unfit) {
            throw new IllegalStateException(
                    "The " + type.getSimpleName() + (owner == null ? "" : " of " + owner) + " cannot be sent: "
                            + unfit.getMessage(),
                    unfit);
        }
    }

    @SuppressWarnings("EnumOrdinal") // The signature lists the constants.
    private void write(Object record, ByteWriter out) {
        for (Part part : parts) {
            Object value = read(part, record);
            if (value == null) {
                out.unsigned(0);
                continue;
            }
            switch (part.kind) {
                case BOOL -> out.unsigned((Boolean) value ? 1 : 0);
                case INT -> out.signed(((Number) value).longValue());
                case FLOAT -> out.fixed(Float.floatToIntBits((Float) value), Float.BYTES);
                case DOUBLE -> out.fixed(Double.doubleToLongBits((Double) value), Double.BYTES);
                case QUANTISED -> out.signed(stepsIn(((Number) value).doubleValue(), part));
                case TEXT -> out.unsigned(1).text((String) value);
                case ENUM -> out.unsigned(((Enum<?>) value).ordinal() + 1L);
                case ENTITY ->
                    out.unsigned(1)
                            .unsigned(Integer.toUnsignedLong(((Entity) value).slot()))
                            .unsigned(((Entity) value).bits() >>> Integer.SIZE);
                case RECORD -> requireNonNull(part.inner).write(value, out.unsigned(1));
            }
        }
    }

    private static @Nullable Object read(Part part, Object record) {
        try {
            return (Object) part.getter.invokeExact(record);
        } catch (RuntimeException | Error unchecked) {
            throw unchecked;
        } catch (Throwable impossible) {
            throw new LinkageError("Reading a field has thrown", impossible);
        }
    }

    private long stepsIn(double value, Part part) {
        if (!(Math.abs(value / step) < Long.MAX_VALUE)) {
            throw new IllegalArgumentException(
                    "its " + part.name + " is " + value + ", which cannot be quantised. Keep it finite.");
        }
        return Math.round(value / step);
    }

    /** The function gives the entity that stands for one of the server's. */
    Object decode(byte[] bytes, LongFunction<Entity> local) throws BadMessageException {
        ByteReader in = new ByteReader(bytes, bytes.length);
        Object record = read(in, local);
        in.requireEnd();
        return record;
    }

    private Object read(ByteReader in, LongFunction<Entity> local) throws BadMessageException {
        @Nullable Object[] values = new Object[parts.length];
        for (int index = 0; index < values.length; index++) {
            values[index] = read(parts[index], in, local);
        }
        try {
            return (Object) constructor.invokeExact(values);
        } catch (VirtualMachineError fatal) {
            throw fatal;
        } catch (Throwable refused) {
            throw new BadMessageException(
                    "the constructor of " + type.getSimpleName() + " threw " + refused
                            + ". Let it take all that the server's does.",
                    refused);
        }
    }

    private @Nullable Object read(Part part, ByteReader in, LongFunction<Entity> local) throws BadMessageException {
        return switch (part.kind) {
            case BOOL -> (Object) (in.upTo(1) == 1);
            case INT -> narrowed(in.signed(), part);
            case FLOAT -> (Object) Float.intBitsToFloat((int) in.fixed(Float.BYTES));
            case DOUBLE -> (Object) Double.longBitsToDouble(in.fixed(Double.BYTES));
            case QUANTISED ->
                part.type == float.class ? (Object) (float) (in.signed() * step) : (Object) (in.signed() * step);
            case TEXT -> in.upTo(1) == 0 ? null : in.text();
            case ENUM -> {
                Object[] constants = part.type.getEnumConstants();
                int number = (int) in.upTo(constants.length);
                yield number == 0 ? null : constants[number - 1];
            }
            case ENTITY ->
                in.upTo(1) == 0
                        ? null
                        : local.apply(in.upTo(Wire.MOST_ID_PART) | in.upTo(Wire.MOST_ID_PART) << Integer.SIZE);
            case RECORD -> in.upTo(1) == 0 ? null : requireNonNull(part.inner).read(in, local);
        };
    }

    private Object narrowed(long value, Part part) throws BadMessageException {
        Number number = part.type == long.class
                ? (Number) value
                : part.type == int.class
                        ? (Number) (int) value
                        : part.type == short.class ? (Number) (short) value : (Number) (byte) value;
        if (number.longValue() != value) {
            throw new BadMessageException(
                    "the " + part.name + " of a " + type.getSimpleName() + " is " + value
                            + ", which is too large. Give it the type that it has on the server.",
                    null);
        }
        return number;
    }
}
