package dev.heddle.internal.command;

/** Who recorded some commands: the name that a failure reports, and the place in the stage's total order. */
public final class Origin {
    public final String name;
    /** Whether the later commands of a run are still applied after one has thrown. */
    final boolean isolatesFailures;

    int position;

    public Origin(String name) {
        this(name, false);
    }

    public Origin(String name, boolean isolatesFailures) {
        this.isolatesFailures = isolatesFailures;
        this.name = name;
    }

    /** Called while the app is built, once the order is known. */
    public void placeAt(int position) {
        this.position = position;
    }
}
