package dev.heddle.examples;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.examples.Combat.Dented;
import dev.heddle.examples.Combat.Graves;
import dev.heddle.examples.Combat.Soldier;
import dev.heddle.examples.Components.Armour;
import dev.heddle.examples.Components.Health;
import dev.heddle.testkit.AppCheck;
import dev.heddle.testkit.HeddleExtension;
import dev.heddle.testkit.TestApp;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.RegisterExtension;

class CombatTest {
    @RegisterExtension
    static final HeddleExtension HEDDLE = new HeddleExtension(Combat::addTo);

    @Test
    void theDeadAreBuried(TestApp test) {
        Entity soldier = test.world().spawn(new Soldier(), new Health(0));
        test.advance();
        assertThat(test.world().isAlive(soldier)).isFalse();
        assertThat(test.world().resource(Graves.class)).isEqualTo(new Graves(1));
    }

    @Test
    void aSoldiersDefaultArmourCanBeDented(TestApp test) {
        Entity soldier = test.world().spawn(new Soldier());
        assertThat(test.world().get(soldier, Health.class)).isEqualTo(new Health(100));
        test.world().insert(soldier, new Armour(9));
        assertThat(test.world().has(soldier, Dented.class)).isTrue();
    }

    @Test
    void combatKeepsToTheRules() {
        AppCheck check = AppCheck.of(Combat::addTo).withFrames(50).beforeEachFrame((app, frame) -> {
            app.world().spawn(new Soldier(), new Health(frame % 3));
        });
        check.assertDeterministic();
        check.assertNoUndeclaredWrites();
    }
}
