package dev.heddle.bench.jmh.simulation;

import dev.heddle.app.App;
import dev.heddle.bench.ecosystem.Ecosystem;
import dev.heddle.bench.ecosystem.Simulation;
import dev.heddle.bench.ecosystem.artemis.ArtemisEcosystem;
import dev.heddle.bench.ecosystem.dominion.DominionEcosystem;
import dev.heddle.bench.jmh.Defaults;
import dev.heddle.bench.jmh.OtherSystems;
import org.openjdk.jmh.annotations.Benchmark;
import org.openjdk.jmh.annotations.BenchmarkMode;
import org.openjdk.jmh.annotations.Measurement;
import org.openjdk.jmh.annotations.Mode;
import org.openjdk.jmh.annotations.OperationsPerInvocation;
import org.openjdk.jmh.annotations.Warmup;

/**
 * One frame of an ecosystem founded by 100,000 animals. Heddle has two threads, Artemis one, and Dominion one for each
 * core.
 *
 * <p>The cost of a frame drifts as flocks form and populations change. An iteration is therefore a fixed number of
 * frames and not a length of time, so that every engine is timed over the same stretch of simulated time.
 */
@BenchmarkMode(Mode.SingleShotTime)
@OperationsPerInvocation(EcosystemBenchmark.FRAMES_PER_ITERATION)
@Warmup(iterations = 1)
@Measurement(iterations = 4)
public class EcosystemBenchmark extends Defaults {
    static final int FRAMES_PER_ITERATION = 10;

    public static class OnHeddle extends EcosystemState {
        @Override
        Simulation start(int founders, long seed) {
            OtherSystems.run();
            return Ecosystem.start(App.builder().threads(2), founders, seed);
        }
    }

    public static class OnArtemis extends EcosystemState {
        @Override
        Simulation start(int founders, long seed) {
            return new ArtemisEcosystem(founders, seed);
        }
    }

    public static class OnDominion extends EcosystemState {
        @Override
        Simulation start(int founders, long seed) {
            return new DominionEcosystem(founders, seed);
        }
    }

    @Benchmark
    public void heddle(OnHeddle ecosystem) {
        ecosystem.advance(FRAMES_PER_ITERATION);
    }

    @Benchmark
    public void artemis(OnArtemis ecosystem) {
        ecosystem.advance(FRAMES_PER_ITERATION);
    }

    @Benchmark
    public void dominion(OnDominion ecosystem) {
        ecosystem.advance(FRAMES_PER_ITERATION);
    }
}
