package dev.heddle.host.contract;

import org.junit.jupiter.api.Nested;

/** Every contract, for a host that has every capability. */
public abstract class HostContracts<N> {
    protected abstract Rig<N> newRig();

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
