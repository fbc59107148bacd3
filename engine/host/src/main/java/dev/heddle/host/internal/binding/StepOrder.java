package dev.heddle.host.internal.binding;

import dev.heddle.Stage;
import dev.heddle.app.Plugin;

/** Puts the read of transforms before the drain of contacts. Neither can name the other, which the app may lack. */
public final class StepOrder {
    public static final String NODES_HAVE_MOVED = "heddle.host.moved";
    public static final Plugin PLUGIN = app -> app.addOnce(Stage.FIXED_FIRST, NODES_HAVE_MOVED, system -> () -> true);

    private StepOrder() {}
}
