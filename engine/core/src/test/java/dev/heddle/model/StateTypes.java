package dev.heddle.model;

import dev.heddle.Stage;
import dev.heddle.app.App;
import dev.heddle.state.States;
import java.util.List;

/** The two types of state that every generated app has. */
final class StateTypes {
    enum Phase {
        MENU,
        PLAYING
    }

    enum Weather {
        DRY,
        WET
    }

    static final List<Enum<?>> ALL = List.of(Phase.MENU, Phase.PLAYING, Weather.DRY, Weather.WET);

    /** In the order of their plugins. */
    static final List<Enum<?>> INITIAL = List.of(Phase.MENU, Weather.DRY);

    private StateTypes() {}

    static Enum<?> pick(long seed) {
        return ALL.get((int) ((seed >>> 2) % ALL.size()));
    }

    static void addTo(App.Builder builder) {
        builder.addPlugin(States.startingIn(Phase.MENU)).addPlugin(States.startingIn(Weather.DRY));
    }

    static <S extends Enum<S>> Stage transition(Enum<S> from, Enum<?> to) {
        Class<S> type = from.getDeclaringClass();
        return States.onTransition(type.cast(from), type.cast(to));
    }
}
