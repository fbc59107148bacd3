package dev.heddle.bench.ecosystem;

/** The state that the {@link Calendar} turns. Animals breed only in summer. */
enum Season {
    SUMMER,
    WINTER
}
