package dev.heddle.bench.jmh.loops;

import dev.heddle.Column;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.SystemSetup;
import dev.heddle.Write;
import java.util.List;

/**
 * The same body over a batch's arrays. The peers' parts carry each row to their step, and the compiler never allocates
 * them.
 */
public class HeddleBatchLargeBody extends HeddleLargeBody {
    @Override
    Runnable walk(SystemSetup system) {
        Query walkers = system.query();
        List<Column<float[]>> place = writable(walkers.write(Place.class), "x", "y");
        List<Column<float[]>> pace = writable(walkers.write(Pace.class), "dx", "dy");
        List<Column<float[]>> waypoint = writable(walkers.write(Waypoint.class), "x", "y");
        Write<Stamina> stamina = walkers.write(Stamina.class);
        Column<float[]> levelColumn = stamina.writableColumn("level", float[].class);
        Column<boolean[]> restingColumn = stamina.writableColumn("resting", boolean[].class);
        Read<Build> build = walkers.read(Build.class);
        Column<float[]> topSpeedColumn = build.column("topSpeed", float[].class);
        Column<float[]> agilityColumn = build.column("agility", float[].class);
        Column<float[]> strideColumn = build.column("stride", float[].class);
        return () -> walkers.forEachBatch(batch -> {
            float[] x = place.get(0).array(batch);
            float[] y = place.get(1).array(batch);
            float[] dx = pace.get(0).array(batch);
            float[] dy = pace.get(1).array(batch);
            float[] goalX = waypoint.get(0).array(batch);
            float[] goalY = waypoint.get(1).array(batch);
            float[] level = levelColumn.array(batch);
            boolean[] resting = restingColumn.array(batch);
            float[] topSpeed = topSpeedColumn.array(batch);
            float[] agility = agilityColumn.array(batch);
            float[] stride = strideColumn.array(batch);
            for (int row = batch.start(), end = batch.end(); row < end; row++) {
                Walker.Place p = new Walker.Place();
                p.x = x[row];
                p.y = y[row];
                Walker.Pace v = new Walker.Pace();
                v.dx = dx[row];
                v.dy = dy[row];
                Walker.Waypoint goal = new Walker.Waypoint();
                goal.x = goalX[row];
                goal.y = goalY[row];
                Walker.Stamina s = new Walker.Stamina();
                s.level = level[row];
                s.resting = resting[row];
                Walker.Build b = new Walker.Build();
                b.topSpeed = topSpeed[row];
                b.agility = agility[row];
                b.stride = stride[row];
                Walking.step(p, v, goal, s, b);
                x[row] = p.x;
                y[row] = p.y;
                dx[row] = v.dx;
                dy[row] = v.dy;
                goalX[row] = goal.x;
                goalY[row] = goal.y;
                level[row] = s.level;
                resting[row] = s.resting;
            }
        });
    }

    private static List<Column<float[]>> writable(Write<?> component, String first, String second) {
        return List.of(component.writableColumn(first, float[].class), component.writableColumn(second, float[].class));
    }
}
