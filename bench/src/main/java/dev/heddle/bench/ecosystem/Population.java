package dev.heddle.bench.ecosystem;

/** The history of one species, in numbers of animals. */
public record Population(long founders, long births, long immigrants, long deaths) {
    /** How many live now. */
    public long alive() {
        return founders + births + immigrants - deaths;
    }

    static Population foundedBy(int founders) {
        return new Population(founders, 0, 0, 0);
    }

    Population after(LifeEvent event) {
        return switch (event) {
            case BIRTH -> new Population(founders, births + 1, immigrants, deaths);
            case IMMIGRATION -> new Population(founders, births, immigrants + 1, deaths);
            case KILL -> this;
            case EXHAUSTION, OLD_AGE -> new Population(founders, births, immigrants, deaths + 1);
        };
    }
}
