package dev.heddle.bench.ecosystem;

/** Counts what has befallen each species, in the same way for every engine. Each species may have its own writer. */
public final class Ledger {
    private final long[][] counts = new long[Species.values().length][LifeEvent.values().length];
    private final int founders;

    Ledger(int founders) {
        this.founders = founders;
    }

    @SuppressWarnings("EnumOrdinal") // The ordinals never leave this class.
    public void add(Species species, LifeEvent event) {
        counts[species.ordinal()][event.ordinal()]++;
    }

    @SuppressWarnings("EnumOrdinal")
    public long count(Species species, LifeEvent event) {
        return counts[species.ordinal()][event.ordinal()];
    }

    public long starved(Species species) {
        return count(species, LifeEvent.EXHAUSTION) - count(species, LifeEvent.KILL);
    }

    /** How many should live now. */
    public long balance(Species species) {
        return species.foundersAmong(founders)
                + count(species, LifeEvent.BIRTH)
                + count(species, LifeEvent.IMMIGRATION)
                - count(species, LifeEvent.EXHAUSTION)
                - count(species, LifeEvent.OLD_AGE);
    }
}
