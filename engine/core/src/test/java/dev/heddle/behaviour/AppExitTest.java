package dev.heddle.behaviour;

import static dev.heddle.Stage.LAST;
import static dev.heddle.Stage.PRE_UPDATE;
import static dev.heddle.Stage.STARTUP;
import static dev.heddle.Stage.UPDATE;
import static dev.heddle.support.Refusals.assertIllegalState;
import static dev.heddle.support.Systems.doing;
import static dev.heddle.support.Systems.recording;
import static dev.heddle.support.Waits.onAnotherThread;
import static java.time.Duration.ZERO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.heddle.AppExit;
import dev.heddle.Commands;
import dev.heddle.Entity;
import dev.heddle.MessageReader;
import dev.heddle.app.App;
import dev.heddle.app.Plugin;
import dev.heddle.support.Apps;
import dev.heddle.support.Components.Health;
import dev.heddle.support.Components.Ping;
import dev.heddle.support.EachThreadCount;
import java.util.ArrayList;
import java.util.List;

class AppExitTest {
    private final List<Object> log = new ArrayList<>();

    private App build(Apps apps, Plugin more) {
        return apps.build(b -> b.addPlugin(more)
                .addObserver(Ping.class, "ping", system -> ping -> log.add(ping.number()))
                .addSystem(STARTUP, "start", doing(() -> log.add(STARTUP)))
                .addSystem(LAST, "last", system -> {
                    MessageReader<AppExit> exits = system.readMessages(AppExit.class);
                    return () -> {
                        log.add(LAST);
                        exits.forEach(log::add);
                    };
                }));
    }

    @EachThreadCount
    void closingWritesOneExitAfterTheDeliveriesHoweverOftenItIsCalled(Apps apps) {
        App app = build(apps, b -> {});
        app.start();
        for (int number = 1; number <= 3; number++) {
            app.inbox().send(new Ping(number));
        }
        app.close();
        app.close();
        assertThat(log).containsExactly(STARTUP, 1, 2, 3, LAST, new AppExit());
    }

    @EachThreadCount
    void aHostThatStopsAndResumesDrivingCausesNoExit(Apps apps) {
        App app = build(apps, b -> {});
        Entity entity = app.world().spawn(new Health(1));
        onAnotherThread(app::update);
        app.update();
        assertThat(log).containsExactly(STARTUP, LAST, LAST);
        assertThat(app.world().get(entity, Health.class)).isEqualTo(new Health(1));
    }

    @EachThreadCount
    void aCommandClosesTheAppAtTheEndOfItsFrame(Apps apps) {
        App app = build(
                apps,
                b -> b.addSystem(PRE_UPDATE, "quit", recording(Commands::closeApp))
                        .addSystem(LAST, "again", recording(Commands::closeApp)));
        app.beginFrame(ZERO);
        assertThat(app.isClosed()).isFalse();
        app.endFrame();
        assertThat(log).containsExactly(STARTUP, LAST, LAST, new AppExit());
        assertIllegalState(app::update, "closed");
    }

    @EachThreadCount
    void aSubmittedCommandClosesTheAppToo(Apps apps) {
        App app = build(apps, b -> {});
        app.inbox().submit(Commands::closeApp);
        app.update();
        assertThat(app.isClosed()).isTrue();
        assertThat(log).containsExactly(STARTUP, LAST, LAST, new AppExit());
    }

    @EachThreadCount
    void aFailedRunsRequestToCloseIsDropped(Apps apps) {
        App app = build(
                apps,
                b -> b.onFailure(failure -> log.add(failure.system())).addSystem(UPDATE, "quit", recording(commands -> {
                    commands.closeApp();
                    throw new ArithmeticException();
                })));
        app.update();
        assertThat(app.isClosed()).isFalse();
        assertThat(log).containsExactly(STARTUP, "quit", LAST);
    }
}
