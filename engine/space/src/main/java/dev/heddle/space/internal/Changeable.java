package dev.heddle.space.internal;

/** An index that follows its members one by one, for one thread. */
public interface Changeable {
    /** Where to put all members before {@link #reset}. */
    Points input();

    void reset(int count);

    /** Says whether a member could be moved where it is held. If not, the caller removes it and adds it again. */
    boolean tryMove(int place, double x, double y, double z);

    void remove(int place);

    void add(long id, double x, double y, double z);
}
