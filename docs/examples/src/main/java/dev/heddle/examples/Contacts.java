package dev.heddle.examples;

import static java.util.Objects.requireNonNull;

import dev.heddle.Entity;
import dev.heddle.OnDeadTarget;
import dev.heddle.Query;
import dev.heddle.Read;
import dev.heddle.Sources;
import dev.heddle.Stage;
import dev.heddle.SystemSetup;
import dev.heddle.app.App;
import java.time.Duration;

/** An infection that spreads over a network of contacts, and ends after a week. */
final class Contacts {
    static final Duration ILLNESS = Duration.ofDays(7);

    record Contact(Entity from, Entity to, double risk) {}

    record Infected() {}

    record Immune() {}

    private Contacts() {}

    static void addTo(App.Builder app) {
        app.fixedStep(Duration.ofDays(1))
                .addRelation(Contact.class, OnDeadTarget.DESPAWN, "from", "to")
                .addSystem(Stage.FIXED_UPDATE, "spread", Contacts::spread);
    }

    static Runnable spread(SystemSetup system) {
        Sources incoming = system.sources(Contact.class, "to");
        Query contacts = system.query();
        Read<Contact> contact = contacts.read(Contact.class);
        Query infected = system.query().with(Infected.class);
        Query susceptible = system.query().without(Contact.class, Immune.class);
        return () -> susceptible.parallelForEach(row -> {
            Entity person = row.entity();
            for (Entity pair : incoming.of(person)) {
                Contact met = contact.get(requireNonNull(contacts.get(pair)));
                if (infected.get(met.from()) != null && row.random().nextDouble() < met.risk()) {
                    row.commands().insert(person, new Infected(), new Immune());
                    row.commands().after(ILLNESS, later -> later.remove(person, Infected.class));
                    break;
                }
            }
        });
    }
}
