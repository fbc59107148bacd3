package dev.heddle.internal.command;

/** Who recorded some commands: the name that a failure reports, and the place in the stage's total order. */
public final class Origin {
    public final String name;
    int position;

    public Origin(String name) {
        this.name = name;
    }

    /** Called while the app is built, once the order is known. */
    public void placeAt(int position) {
        this.position = position;
    }
}
