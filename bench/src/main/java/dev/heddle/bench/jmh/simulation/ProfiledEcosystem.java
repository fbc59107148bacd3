package dev.heddle.bench.jmh.simulation;

import dev.heddle.app.App;
import dev.heddle.bench.ecosystem.Ecosystem;
import dev.heddle.bench.jmh.OtherSystems;
import dev.heddle.bench.jmh.Profiled;
import dev.heddle.inspector.Inspector;
import dev.heddle.profile.Profiler;

/** The ecosystem at the demo's size. */
public final class ProfiledEcosystem implements Profiled {
    private static final int FOUNDERS = 20_000;

    private final Ecosystem ecosystem;

    public ProfiledEcosystem(int threads) {
        OtherSystems.run();
        ecosystem = Ecosystem.start(App.builder().threads(threads), FOUNDERS, EcosystemState.SEED);
        for (int frame = 0; frame < EcosystemState.UNTIMED_FRAMES; frame++) {
            ecosystem.advance();
        }
    }

    @Override
    public Profiler profiler() {
        return ecosystem.profiler();
    }

    @Override
    public void frame() {
        ecosystem.advance();
    }

    @Override
    public void checkAnswer() {
        EcosystemState.closeAndCheck(ecosystem);
    }

    public Inspector.Builder inspector() {
        return ecosystem.inspector();
    }
}
