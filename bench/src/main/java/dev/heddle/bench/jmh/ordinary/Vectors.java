package dev.heddle.bench.jmh.ordinary;

import com.artemis.Aspect;
import com.artemis.BaseEntitySystem;
import com.artemis.ComponentMapper;
import dev.heddle.Batch;
import dev.heddle.Column;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Stage;
import dev.heddle.SystemFactory;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import dev.heddle.app.App;
import java.util.List;
import java.util.function.Function;
import kotlin.Triple;

/**
 * Nested records with methods: accelerate against drag, cap the speed, and move. A third of the entities reach the cap.
 */
@SuppressWarnings("SameNameButDifferent") // The two engines give their components the same names.
final class Vectors {
    private static final float DRAG = 0.5f;
    private static final float TOP_SPEED = 5;
    private static final float STEP = 0.25f;

    private Vectors() {}

    private static Vec thrustOf(int number) {
        return new Vec(number % 3 == 0 ? 4 : 1, 1, -0.5f);
    }

    static double expected(int number, int frames) {
        Vec at = Vec.ZERO;
        Vec speed = Vec.ZERO;
        for (int frame = 0; frame < frames; frame++) {
            speed = speed.times(DRAG).plus(thrustOf(number)).capped(TOP_SPEED);
            at = at.plus(speed.times(STEP));
        }
        return at.mark();
    }

    static final class Heddle extends HeddleProgram {
        private record Thrust(Vec v) {}

        /** The three arrays of a vector. */
        private record Columns(Column<float[]> x, Column<float[]> y, Column<float[]> z) {
            static Columns of(Function<String, Column<float[]>> column) {
                return new Columns(column.apply("v.x"), column.apply("v.y"), column.apply("v.z"));
            }

            Floats in(Batch batch) {
                return new Floats(x.array(batch), y.array(batch), z.array(batch));
            }
        }

        @SuppressWarnings("ArrayRecordComponent") // Never compared.
        private record Floats(float[] x, float[] y, float[] z) {}

        Heddle(App.Builder builder, SystemFactory fly) {
            super(
                    builder.addSystem(Stage.UPDATE, "fly", fly),
                    number -> List.of(new At(Vec.ZERO), new Speed(Vec.ZERO), new Thrust(thrustOf(number))));
        }

        /** The same arithmetic on the columns, with no record. */
        static Runnable flyInBatches(SystemSetup system) {
            Query flyers = system.query();
            Write<At> at = flyers.write(At.class);
            Write<Speed> speed = flyers.write(Speed.class);
            Read<Thrust> thrust = flyers.read(Thrust.class);
            Columns ats = Columns.of(field -> at.writableColumn(field, float[].class));
            Columns speeds = Columns.of(field -> speed.writableColumn(field, float[].class));
            Columns thrusts = Columns.of(field -> thrust.column(field, float[].class));
            return () -> flyers.forEachBatch(
                    batch -> flyRows(ats.in(batch), speeds.in(batch), thrusts.in(batch), batch.start(), batch.end()));
        }

        private static void flyRows(Floats at, Floats speed, Floats thrust, int start, int end) {
            for (int row = start; row < end; row++) {
                float x = speed.x[row] * DRAG + thrust.x[row];
                float y = speed.y[row] * DRAG + thrust.y[row];
                float z = speed.z[row] * DRAG + thrust.z[row];
                float length = (float) Math.sqrt(x * x + y * y + z * z);
                if (length > TOP_SPEED) {
                    float brake = TOP_SPEED / length;
                    x *= brake;
                    y *= brake;
                    z *= brake;
                }
                speed.x[row] = x;
                speed.y[row] = y;
                speed.z[row] = z;
                at.x[row] += x * STEP;
                at.y[row] += y * STEP;
                at.z[row] += z * STEP;
            }
        }

        static Runnable fly(SystemSetup system) {
            Query flyers = system.query();
            Write<At> at = flyers.write(At.class);
            Write<Speed> speed = flyers.write(Speed.class);
            Read<Thrust> thrust = flyers.read(Thrust.class);
            return () -> flyers.forEach(row -> {
                Vec v = speed.get(row).v().times(DRAG).plus(thrust.get(row).v()).capped(TOP_SPEED);
                speed.set(row, new Speed(v));
                at.set(row, new At(at.get(row).v().plus(v.times(STEP))));
            });
        }

        @Override
        public double stateOf(int number) {
            return get(number, At.class).v().mark();
        }
    }

    static final class Artemis extends ArtemisProgram {
        public static final class Thrust extends Triple {}

        @SuppressWarnings("NullAway.Init")
        private static final class Fly extends BaseEntitySystem {
            private ComponentMapper<At> ats;
            private ComponentMapper<Speed> speeds;
            private ComponentMapper<Thrust> thrusts;

            Fly() {
                super(Aspect.all(List.of(At.class, Speed.class, Thrust.class)));
            }

            @Override
            protected void processSystem() {
                int[] ids = getEntityIds().getData();
                for (int index = 0, size = getEntityIds().size(); index < size; index++) {
                    fly(ats.get(ids[index]), speeds.get(ids[index]), thrusts.get(ids[index]));
                }
            }

            private static void fly(At at, Speed speed, Thrust thrust) {
                float x = speed.x * DRAG + thrust.x;
                float y = speed.y * DRAG + thrust.y;
                float z = speed.z * DRAG + thrust.z;
                float length = (float) Math.sqrt(x * x + y * y + z * z);
                if (length > TOP_SPEED) {
                    float brake = TOP_SPEED / length;
                    x *= brake;
                    y *= brake;
                    z *= brake;
                }
                speed.x = x;
                speed.y = y;
                speed.z = z;
                at.x += x * STEP;
                at.y += y * STEP;
                at.z += z * STEP;
            }
        }

        Artemis() {
            super(new Fly(), (entity, number) -> {
                entity.create(At.class);
                entity.create(Speed.class);
                entity.create(Thrust.class).set(thrustOf(number));
            });
        }

        @Override
        public double stateOf(int number) {
            return world.getMapper(At.class).get(number).mark();
        }
    }
}
