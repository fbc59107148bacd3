package dev.heddle.bench.compare;

import static dev.heddle.bench.compare.Target.NONE;
import static dev.heddle.bench.compare.Target.NO_SLOWER;
import static dev.heddle.bench.compare.Target.TIME_SHOWN;
import static dev.heddle.bench.compare.Target.speedAtLeast;
import static dev.heddle.bench.compare.Target.speedWithin;
import static dev.heddle.bench.compare.Target.timeAtMost;
import static dev.heddle.bench.compare.Unit.MICROS;
import static dev.heddle.bench.compare.Unit.MILLIS;
import static dev.heddle.bench.compare.Unit.NANOS;

import dev.heddle.bench.compare.Race.Rival;
import dev.heddle.bench.jmh.host.HostBenchmark.Sync;
import dev.heddle.bench.jmh.kotlin.KotlinWorkload;
import dev.heddle.bench.jmh.loops.FragmentedState;
import dev.heddle.bench.jmh.loops.LargeBodyState;
import dev.heddle.bench.jmh.ordinary.Program;
import dev.heddle.bench.jmh.ordinary.Workload;
import dev.heddle.bench.jmh.profiler.Subject;
import dev.heddle.bench.jmh.schedule.LayeredGraphBenchmark;
import dev.heddle.bench.jmh.schedule.TinySystemsState;
import dev.heddle.bench.jmh.space.Classic;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;

/** Every row of the table, with its target. */
final class Catalog {
    private static final String[] PEERS = {"Artemis", "Dominion", "Ashley"};

    private final List<Comparison> rows = new ArrayList<>();

    private Catalog() {}

    static List<Comparison> rows() {
        Catalog catalog = new Catalog();
        catalog.addOrdinary();
        catalog.addMoves("10k", 10_000, timeAtMost(1.2), speedAtLeast(8));
        catalog.addMoves("1m", 1_000_000, timeAtMost(1.15), speedAtLeast(4.5));
        catalog.addLargeBody();
        catalog.addFragmented(26, NO_SLOWER);
        catalog.addFragmented(1000, speedAtLeast(2));
        catalog.addFragmentedIterator();
        catalog.addChangeDetection();
        catalog.addSpawns();
        catalog.addAddRemove();
        catalog.addLookups();
        catalog.addFeatures();
        catalog.addSpace();
        catalog.addTinySystems();
        catalog.addIndependentSystems(150, 87_000, speedAtLeast(1.8));
        catalog.addIndependentSystems(6, 3_500, speedAtLeast(1.6));
        catalog.addScaling();
        catalog.addThreads();
        catalog.addInbox();
        catalog.addSnapshots();
        catalog.addHost();
        catalog.addReplication("replication", "1,000 clients who see 200 of 100,000", false, timeAtMost(0.2));
        catalog.addReplication("replication-one-spot", "1,000 clients in one spot", true, TIME_SHOWN);
        catalog.addCluster();
        catalog.addEcosystem();
        catalog.addProfilerCosts();
        catalog.addInspector("closed", "no page", false, 1.01);
        catalog.addInspector("open", "a page open", true, 1.05);
        catalog.addPrediction("simulation", "Ecosystem of 20,000", Subject.ECOSYSTEM);
        catalog.addPrediction("layers", "100 conflicting systems", Subject.LAYERED_GRAPH);
        return List.copyOf(catalog.rows);
    }

    private void addOrdinary() {
        boolean removesMergedRecords = Runtime.version().feature() > 17;
        addOrdinary(Workload.VECTORS, "Vectors", removesMergedRecords ? 1 : 0.5);
        addOrdinary(Workload.VECTORS_IN_BATCHES, "Vectors, in batches", 1);
        addOrdinary(Workload.FOR_LOOP, "For loop over 8 tables", 1);
        addOrdinary(Workload.CHASE, "Chase", 1);
        addOrdinary(Workload.HITS, "Hits", 0.5);
        addOrdinary(Workload.HITS_ADDRESSED, "Hits, addressed", 1);
        Case addressed = onHeddle(Workload.HITS_ADDRESSED);
        add(
                "ordinary-hits-addressed-threads",
                "Hits, addressed, 2 threads",
                againstOneThread(addressed.with("threads", 2), addressed),
                speedAtLeast(1.5));
        addOrdinary(Workload.STUNS, "Stuns", 0.7);
        addOrdinary(Workload.STUNS_SPARSE, "Stuns, sparse", 3);
        addOrdinary(Workload.BULLETS, "Bullets", 1);
        addKotlin(KotlinWorkload.VECTORS, "Vectors", removesMergedRecords ? 1 : 0.5);
        addKotlin(KotlinWorkload.FOR_LOOP, "For loop over 8 tables", 1);
        addKotlin(KotlinWorkload.FOR_EACH, "`forEach { }` over 8 tables", 1);
        addKotlin(KotlinWorkload.CHASE, "Chase", 1);
    }

    private static Case onHeddle(Workload workload) {
        return Case.of("ordinary.OrdinaryBenchmark", "heddle")
                .with("workload", workload)
                .with("threads", 1);
    }

    private void addOrdinary(Workload workload, String work, double speed) {
        add("ordinary-" + rowName(workload), work, againstArtemis(onHeddle(workload), workload), speedAtLeast(speed));
    }

    private void addKotlin(KotlinWorkload workload, String work, double speed) {
        Race race =
                againstArtemis(Case.of("kotlin.KotlinBenchmark", "heddle").with("workload", workload), workload.twin());
        add("kotlin-" + rowName(workload), work + ", Kotlin", race, speedAtLeast(speed));
    }

    private static Race againstArtemis(Case heddle, Workload workload) {
        Case artemis = Case.of("ordinary.OrdinaryBenchmark", "artemis").with("workload", workload.plain());
        return new Race(heddle, Unit.perEntity(Program.ENTITIES), List.of(new Rival("Artemis", artemis)));
    }

    private static String rowName(Enum<?> workload) {
        return workload.name().toLowerCase(Locale.ROOT).replace('_', '-');
    }

    private void addMoves(String size, int entities, Target againstArrays, Target againstPeers) {
        Case move = Case.of("loops.MoveBenchmark", "heddle").with("entities", entities);
        Unit unit = Unit.perEntity(entities);
        String work = String.format(Locale.ROOT, "Move %,d", entities);
        add("move-" + size + "-arrays", work, race(move, unit, "arrays"), againstArrays);
        add("move-" + size + "-peers", work, race(move, unit, PEERS), againstPeers);
        add("watched-" + size, work + ", watched", race(move.sibling("heddleWatched"), unit, PEERS), speedAtLeast(2));
        add("iterator-" + size, work + ", for loop", race(move.sibling("heddleIterator"), unit, PEERS), NO_SLOWER);
        add("objects-" + size, work + ", objects", race(move.sibling("heddleObjects"), unit, PEERS), NO_SLOWER);
    }

    private void addLargeBody() {
        Case large = Case.of("loops.LargeBodyBenchmark", "heddle");
        Unit unit = Unit.perEntity(LargeBodyState.ENTITIES);
        add("large-body", "Large body, 100,000", race(large, unit, PEERS), NO_SLOWER);
        add("large-body-batch", "Large body, as a batch", race(large.sibling("heddleBatch"), unit, PEERS), NONE);
        add(
                "large-body-iterator",
                "Large body, for loop",
                race(large.sibling("heddleIterator"), unit, PEERS),
                NO_SLOWER);
    }

    private void addFragmented(int tables, Target target) {
        Case loop = Case.of("loops.FragmentedBenchmark", "heddle").with("tables", tables);
        int entities = FragmentedState.entitiesIn(tables);
        String work = String.format(Locale.ROOT, "%,d tables of %d", tables, entities / tables);
        add("fragmented-" + tables, work, race(loop, Unit.perEntity(entities), PEERS), target);
    }

    private void addFragmentedIterator() {
        Case loop = Case.of("loops.FragmentedBenchmark", "heddleIterator").with("tables", 1000);
        Unit unit = Unit.perEntity(FragmentedState.entitiesIn(1000));
        add("fragmented-iterator", "1,000 tables, for loop", race(loop, unit, PEERS), NO_SLOWER);
    }

    private void addChangeDetection() {
        Case frame = Case.of("loops.ChangeDetectionBenchmark", "frame");
        Race race = new Race(
                frame.with("rows", "changed"), MICROS, List.of(new Rival("no filter", frame.with("rows", "all"))));
        add("change-detection", "Skip 1,000,000 unchanged", race, NONE);
    }

    private void addSpawns() {
        Case spawn = Case.of("structure.SpawnBenchmark", "heddle");
        Case batch = Case.of("structure.BatchSpawnBenchmark", "heddle");
        add("spawn-direct", "Spawn, despawn", race(spawn, NANOS, PEERS), speedAtLeast(1.5));
        add(
                "spawn-commands",
                "Spawn, despawn, by commands",
                race(spawn.sibling("heddleCommands"), NANOS, PEERS),
                NO_SLOWER);
        add("spawn-batch-despawn", "Batch spawn, despawn", race(spawn.sibling("heddleBatch"), NANOS, PEERS), NONE);
        add("spawn-batch-only", "Batch spawn", race(batch, NANOS, PEERS), speedAtLeast(5));
    }

    private void addAddRemove() {
        Case change = Case.of("structure.AddRemoveBenchmark", "heddle");
        String work = "Add, remove";
        add("add-remove-artemis", work, race(change, NANOS, "Artemis"), timeAtMost(1.5));
        add("add-remove-dominion", work, race(change, NANOS, "Dominion"), speedAtLeast(2));
        add("add-remove-commands", work + ", by commands", race(change.sibling("heddleCommands"), NANOS, PEERS), NONE);
    }

    private void addLookups() {
        Case lookup = Case.of("structure.LookupBenchmark", "heddle");
        add("lookup-query", "Random lookup in 100,000", race(lookup, NANOS, "Artemis"), speedAtLeast(0.5));
        add("lookup-bits", "Random lookup, ids as longs", race(lookup.sibling("heddleBits"), NANOS, "Artemis"), NONE);
        add("lookup-world", "Random lookup, by World.get", race(lookup.sibling("heddleWorld"), NANOS, PEERS), NONE);
    }

    private void addFeatures() {
        add(
                "relation-lookup",
                "Read each source of a target",
                race(Case.of("features.RelationBenchmark", "heddle"), NANOS, "Artemis"),
                NONE);
        Case relink = Case.of("features.RelinkBenchmark", "relink").with("sources", 1_000_000);
        add(
                "relation-relink",
                "Unlink and link one of 1,000,000 sources",
                against(relink, NANOS, "one of 1,000", relink.with("sources", 1_000)),
                TIME_SHOWN);
        Case prefab = Case.of("features.PrefabBenchmark", "frame").with("from", "prefab");
        add(
                "prefab",
                "Spawn a prefab, despawn",
                against(prefab, NANOS, "a list", prefab.with("from", "list")),
                NO_SLOWER);
        Case delays = Case.of("features.DelayBenchmark", "frame").with("waiting", 1_000_000);
        add(
                "delays",
                "Set and end a delay, while 1,000,000 wait",
                against(delays, NANOS, "none waiting", delays.with("waiting", 0)),
                TIME_SHOWN);
    }

    private void addSpace() {
        add(
                "space-neighbours",
                "Index 100,000, and read their neighbours",
                race(Case.of("space.NeighbourBenchmark", "heddle"), NANOS, "arrays"),
                timeAtMost(1.2));
        Case turns = Case.of("space.TurnsBenchmark", "frame").with("by", "turns");
        add(
                "space-turns",
                "A turn in random order",
                against(turns, NANOS, "a shuffled list", turns.with("by", "list")),
                NONE);
        Case flock = Case.of("space.FlockBenchmark", "steps").with("threads", 2);
        add(
                "space-flock",
                "Simultaneous flock of 100,000, 2 threads",
                against(flock, MILLIS, "one thread", flock.with("threads", 1)),
                speedAtLeast(1.8));
        Case sweep = Case.of("simulation.SweepBenchmark", "sweep").with("threads", 2);
        add(
                "sweep-threads",
                "Sweep of 200 epidemics, 2 threads",
                against(sweep, MILLIS, "one thread", sweep.with("threads", 1)),
                speedAtLeast(1.9));
        addModel(Classic.SCHELLING, "Schelling", false, speedAtLeast(3));
        addModel(Classic.SCHELLING, "Schelling, against a loop over MASON's array", true, NONE);
        addModel(Classic.FLOCKING, "Flocking", false, speedAtLeast(1.4));
        addModel(Classic.WOLF_SHEEP, "Wolves and sheep", false, speedAtLeast(5));
    }

    private void addModel(Classic model, String work, boolean scansArray, Target target) {
        Case heddle = Case.of("space.ModelBenchmark", "heddle").with("model", model);
        add(
                "model-" + rowName(model) + (scansArray ? "-array" : ""),
                work,
                against(heddle, MILLIS, "MASON", heddle.sibling("mason").with("scansArray", scansArray)),
                target);
    }

    private static Race against(Case heddle, Unit unit, String name, Case rival) {
        return new Race(heddle, unit, List.of(new Rival(name, rival)));
    }

    private void addTinySystems() {
        Case frame = Case.of("schedule.TinySystemsBenchmark", "heddle");
        String work = "100 one-entity systems";
        add("tiny-systems-threads", work, againstOneThread(frame, frame.sibling("heddleOneThread")), timeAtMost(1.15));
        add("tiny-systems-dominion", work, race(frame, MICROS, "Dominion"), speedAtLeast(5));
    }

    private void addIndependentSystems(int micros, int work, Target target) {
        Case frame = Case.of("schedule.IndependentSystemsBenchmark", "frame").with("work", work);
        Race race = againstOneThread(frame.with("threads", 2), frame.with("threads", 1));
        add("independent-" + micros + "us", "16 systems of " + micros + " µs, 2 threads", race, target);
    }

    private void addScaling() {
        Case graph = Case.of("schedule.LayeredGraphBenchmark", "frame");
        Contest layered = new Scaling.AgainstLimit(graph, "critical path", LayeredGraphBenchmark.allowedSpeedUp(2));
        add("layered-graph", "100 conflicting systems, 2 threads", layered, speedAtLeast(0.9));
        Case loop = Case.of("schedule.ParallelLoopBenchmark", "heddle");
        Contest parallel = new Scaling.AgainstRival(loop, new Rival("plain threads", loop.sibling("plain")));
        add("parallel-loop", "Heavy loop over 1,000, 2 threads", parallel, speedAtLeast(0.9));
    }

    private void addThreads() {
        addGain("SPAWNS", "Mostly spawns and despawns", 1.5);
        addGain("TOGGLES", "Mostly adds and removes", 1.5);
        for (String workload : List.of("INDEPENDENT_SYSTEMS", "LARGE_LOOP", "COMMANDS", "ECOSYSTEM")) {
            Race race =
                    new Race(onThreads(workload, 64), MICROS, List.of(new Rival("2 threads", onThreads(workload, 2))));
            String name = workload.toLowerCase(Locale.ROOT).replace('_', '-');
            add("crowded-" + name, "64 threads, " + name.replace('-', ' '), race, timeAtMost(1.3));
        }
    }

    private void addGain(String workload, String work, double speed) {
        Race race = againstOneThread(onThreads(workload, 2), onThreads(workload, 1));
        add("gain-" + workload.toLowerCase(Locale.ROOT), work + ", 2 threads", race, speedAtLeast(speed));
    }

    private static Case onThreads(String workload, int threads) {
        return Case.of("scale.ThreadsBenchmark", "frame")
                .with("workload", workload)
                .with("threads", threads);
    }

    private void addInbox() {
        Case send = Case.of("schedule.InboxBenchmark", "heddle");
        add("inbox", "Send to observer", race(send, NANOS, "JCTools"), speedAtLeast(0.5));
    }

    private void addSnapshots() {
        Case take = Case.of("snapshot.SnapshotBenchmark", "take").with("churned", false);
        Case restore = take.sibling("restore");
        add("snapshot-take", "Snapshot of 1,000,000", race(take, MILLIS, "arrays"), timeAtMost(3));
        add("snapshot-restore", "Restore 1,000,000", race(restore, MILLIS, "arrays"), timeAtMost(3));
        Race churned = race(restore.with("churned", true), MILLIS, "arrays");
        add("snapshot-restore-churned", "Restore 1,000,000, ids shuffled", churned, timeAtMost(3));
    }

    private void addHost() {
        Case oneWay = Case.of("host.HostBenchmark", "frame")
                .with("nodes", 10_000)
                .with("moving", 100)
                .with("sync", Sync.ONE_WAY);
        List<Rival> writeAll = List.of(new Rival("writing all", oneWay.with("sync", Sync.WRITE_ALL)));
        add("host-one-way", "10,000 nodes, 1% moving", new Race(oneWay, MICROS, writeAll), NONE);
        add(
                "host-two-way",
                "10,000 nodes, 1% moving, two-way",
                new Race(oneWay.with("sync", Sync.TWO_WAY), MICROS, writeAll),
                NONE);
        Case still = oneWay.with("moving", 0);
        add(
                "host-still",
                "10,000 nodes, none moving",
                new Race(still, MICROS, List.of(new Rival("100 nodes", still.with("nodes", 100)))),
                TIME_SHOWN);
    }

    private void addReplication(String name, String work, boolean inOneSpot, Target target) {
        Case deltas = Case.of("features.ReplicationBenchmark", "deltas").with("inOneSpot", inOneSpot);
        add(name, work, against(deltas, MILLIS, "whole views", deltas.sibling("whole")), target);
    }

    private void addCluster() {
        Case frame = Case.of("features.ClusterBenchmark", "frame");
        add(
                "cluster-journal",
                "A frame with 10 inputs, journalled",
                against(frame.with("isJournalled", true), MILLIS, "server loop", frame.with("isJournalled", false)),
                timeAtMost(1.1));
        add(
                "cluster-rate",
                "A frame of each of 200 worlds at 20 Hz",
                against(frame.sibling("round"), MILLIS, "the period", frame.sibling("period")),
                timeAtMost(1.01));
    }

    private void addEcosystem() {
        Case frame = Case.of("simulation.EcosystemBenchmark", "heddle");
        add(
                "ecosystem",
                "Ecosystem of 100,000, 2 threads",
                race(frame, MILLIS, "Artemis", "Dominion"),
                speedAtLeast(2));
    }

    private void addProfilerCosts() {
        Case pair = Case.of("profiler.CostBenchmark", "pair");
        Contest ecosystem = new Paired.Cost(pair.with("subject", Subject.ECOSYSTEM), MILLIS, "profiler off");
        add("profiler-cost-simulation", "Ecosystem of 20,000, profiled", ecosystem, timeAtMost(1.03));
        Unit perSystem = new Unit("ns/system", TinySystemsState.SYSTEMS);
        Contest tiny = new Paired.Cost(pair.with("subject", Subject.TINY_SYSTEMS), perSystem, "profiler off");
        add("profiler-cost-per-system", "100 one-entity systems, profiled", tiny, TIME_SHOWN);
    }

    private void addInspector(String name, String work, boolean hasPage, double time) {
        Case pair = Case.of("profiler.InspectorBenchmark", "pair").with("hasPage", hasPage);
        add(
                "inspector-" + name,
                "Ecosystem of 20,000, inspected, " + work,
                new Paired.Cost(pair, MILLIS, "no inspector"),
                timeAtMost(time));
    }

    private void addPrediction(String name, String work, Subject subject) {
        Case turn = Case.of("profiler.PredictionBenchmark", "turn").with("subject", subject);
        add("profiler-prediction-" + name, work + ", 2 cores", new Paired.Prediction(turn), speedWithin(0.15));
    }

    private void add(String name, String work, Contest contest, Target target) {
        rows.add(new Comparison(name, work, contest, target));
    }

    /** Each rival's benchmark is the method of the same class that has its name in lower case. */
    private static Race race(Case heddle, Unit unit, String... rivals) {
        return new Race(
                heddle,
                unit,
                Arrays.stream(rivals)
                        .map(name -> new Rival(name, heddle.sibling(name.toLowerCase(Locale.ROOT))))
                        .toList());
    }

    private static Race againstOneThread(Case heddle, Case oneThread) {
        return new Race(heddle, MICROS, List.of(new Rival("one thread", oneThread)));
    }
}
