package dev.heddle.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.Query;
import dev.heddle.Stage;
import dev.heddle.SystemFailure;
import dev.heddle.Write;
import dev.heddle.app.App;
import dev.heddle.examples.Components.Health;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;

class BasicsTest {
    @Test
    void aRowThatThrowsIsLoggedAndTheNextIsVisited() {
        App.Builder builder = App.builder().addSystem(Stage.UPDATE, "divide", system -> {
            Query all = system.query();
            Write<Health> health = all.write(Health.class);
            return () -> all.forEach(
                    row -> health.set(row, new Health(10 / health.get(row).points())));
        });
        List<SystemFailure> log = new ArrayList<>();
        try (App app = Basics.keepGoing(builder, log::add)) {
            Entity bad = app.world().spawn(new Health(0));
            Entity good = app.world().spawn(new Health(2));
            app.update();
            assertThat(log).extracting(SystemFailure::entity).containsExactly(bad);
            assertThat(app.world().get(good, Health.class)).isEqualTo(new Health(5));
        }
    }

    @Test
    void aDumpHasALineForEachEntity() {
        try (App app = App.builder().build()) {
            Entity entity = app.world().spawn(new Health(3));
            List<String> lines = new ArrayList<>();
            Basics.dump(app.world(), lines::add);
            assertThat(lines).containsExactly(entity + " [Health[points=3]]");
        }
    }
}
