package dev.heddle.bench.jmh.loops;

import com.artemis.BaseSystem;
import com.artemis.World;
import com.artemis.WorldConfiguration;
import com.badlogic.ashley.core.Engine;
import com.badlogic.ashley.core.EntitySystem;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Stage;
import dev.heddle.SystemFactory;
import dev.heddle.app.App;
import dev.heddle.bench.jmh.OtherSystems;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Sets worlds up alike for every loop, and counts what they hold. */
final class Worlds {
    private Worlds() {}

    /** An app with one system on one thread, in a JVM that has run other systems. */
    static App.Builder heddle(SystemFactory system) {
        OtherSystems.run();
        return App.builder().threads(1).addSystem(Stage.UPDATE, "measured", system);
    }

    static <T> long count(App app, Class<T> type, Predicate<T> test) {
        Query all = app.world().query();
        Read<T> component = all.read(type);
        return all.parallelCollect(Collectors.filtering(row -> test.test(component.get(row)), Collectors.counting()));
    }

    static World artemis(int entities, BaseSystem system) {
        return new World(new WorldConfiguration().expectedEntityCount(entities).setSystem(system));
    }

    static Engine ashley(EntitySystem system) {
        Engine engine = new Engine();
        engine.addSystem(system);
        return engine;
    }
}
