package dev.heddle.examples.host;

import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.Entity;
import dev.heddle.app.App;
import dev.heddle.examples.host.Platformer.Coin;
import dev.heddle.examples.host.Platformer.Loot;
import dev.heddle.host.collision.CollisionStarted;
import dev.heddle.host.input.ActionChanged;
import dev.heddle.host.testing.TestScene;
import dev.heddle.snapshot.Recording;
import dev.heddle.snapshot.Replay;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PlatformerTest {
    private static final Duration STEP = Duration.ofMillis(250);

    private final SpriteHost host = new SpriteHost();
    private final App app = Platformer.build(host);

    @Test
    void anEnemyGlowsWithTheLootThatItsCarrierGaveIt() {
        Sprite orc = new Sprite("orc", "Enemy");
        Sprite purse = new Sprite("purse", "Loot");
        purse.properties.put("coins", 7);
        host.setParent(purse, orc);

        try (TestScene<Sprite> scene = TestScene.of(app, host)) {
            Entity entity = scene.add(orc, sprite -> host.setParent(sprite, host.root()));
            assertThat(app.world().get(entity, Loot.class)).isEqualTo(new Loot(7));
        }

        assertThat(orc.properties).containsEntry("glowing", true);
        assertThat(orc.freed).isTrue();
    }

    @Test
    void aRecordingIsReplayedWithNoSprites(@TempDir Path folder) throws IOException {
        Sprite orc = new Sprite("orc", "Enemy");
        host.setParent(new Sprite("purse", "Loot"), orc);
        Path log = folder.resolve("run.log");
        try (app;
                Recording recording = Recording.start(app, log)) {
            host.setParent(orc, host.root());
            Platformer.runFrame(app, STEP, 1, STEP);
            assertThat(recording.gaps()).isEmpty();
        }

        try (App other = Platformer.build(new SpriteHost());
                Replay replay = Replay.open(other, log)) {
            assertThat(replay.runToEnd()).isTrue();
            assertThat(other.world().query().with(Loot.class).count()).isEqualTo(1);
        }
    }

    @Test
    void thePlayerWalksAtItsAuthoredSpeedAndCollectsACoin() {
        Sprite hero = new Sprite("hero", "Player");
        hero.properties.put("speed", 300);
        Sprite coin = new Sprite("coin", "Pickup");

        try (TestScene<Sprite> scene = TestScene.of(app, host)) {
            Entity player = scene.add(hero, sprite -> host.setParent(sprite, host.root()));
            Entity pickup = scene.add(coin, sprite -> host.setParent(sprite, host.root()));
            app.inbox().send(new ActionChanged("right", 1));
            Platformer.runFrame(app, STEP, 2, STEP);
            assertThat(hero.x).isEqualTo(150);
            assertThat(app.world().get(pickup, Coin.class)).isEqualTo(new Coin(1));

            app.world().trigger(new CollisionStarted(player, pickup));
            assertThat(coin.freed).isTrue();
            assertThat(hero.freed).isFalse();
        }
    }
}
