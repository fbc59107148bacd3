package dev.heddle.bench.ecosystem.artemis;

import com.artemis.Component;

/** What animals are made of. Artemis makes components by reflection, so they are public. */
public final class Components {
    public static final class Prey extends Component {}

    public static final class Predator extends Component {}

    public static final class Position extends Component {
        float x;
        float y;
    }

    public static final class Velocity extends Component {
        float dx;
        float dy;
    }

    public static final class Steering extends Component {
        float dx;
        float dy;
    }

    public static final class Energy extends Component {
        float amount;
    }

    public static final class Lifespan extends Component {
        int stepsLeft;
    }

    public static final class Crowding extends Component {
        int neighbours;
    }

    public static final class Quarry extends Component {
        static final int NONE = -1;

        int prey = NONE;
    }

    private Components() {}
}
