package dev.heddle.host.contract;

import org.junit.jupiter.api.Nested;

/**
 * The tests that every adapter should pass. Subclass it among your tests. Each test runs on JUnit's own thread, since a
 * host may be tied to the one that made it. It may gain tests.
 */
public abstract class HostContracts<N> {
    /** For subclasses. */
    protected HostContracts() {}

    /** Makes the host for one test, which closes it. */
    protected abstract Rig<N> newRig();

    /** How many threads each test's app has. The default is 2. */
    protected int threads() {
        return 2;
    }

    @Nested
    class InputCases extends InputContract<N> {
        @Override
        protected Rig<N> newRig() {
            return HostContracts.this.newRig();
        }

        @Override
        protected int threads() {
            return HostContracts.this.threads();
        }
    }

    @Nested
    class SceneCases extends SceneContract<N> {
        @Override
        protected Rig<N> newRig() {
            return HostContracts.this.newRig();
        }

        @Override
        protected int threads() {
            return HostContracts.this.threads();
        }
    }

    @Nested
    class RemovalCases extends RemovalContract<N> {
        @Override
        protected Rig<N> newRig() {
            return HostContracts.this.newRig();
        }

        @Override
        protected int threads() {
            return HostContracts.this.threads();
        }
    }

    @Nested
    class CarrierCases extends CarrierContract<N> {
        @Override
        protected Rig<N> newRig() {
            return HostContracts.this.newRig();
        }

        @Override
        protected int threads() {
            return HostContracts.this.threads();
        }
    }

    @Nested
    class ExportCases extends ExportContract<N> {
        @Override
        protected Rig<N> newRig() {
            return HostContracts.this.newRig();
        }

        @Override
        protected int threads() {
            return HostContracts.this.threads();
        }
    }

    @Nested
    class TransformCases extends TransformContract<N> {
        @Override
        protected Rig<N> newRig() {
            return HostContracts.this.newRig();
        }

        @Override
        protected int threads() {
            return HostContracts.this.threads();
        }
    }

    @Nested
    class CollisionCases extends CollisionContract<N> {
        @Override
        protected Rig<N> newRig() {
            return HostContracts.this.newRig();
        }

        @Override
        protected int threads() {
            return HostContracts.this.threads();
        }
    }
}
