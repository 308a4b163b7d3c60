package org.vaultwright.core.resolved;

import java.util.List;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/**
 * A connection with its variables filled in and its paths made absolute.
 *
 * @param outsideEnvironment an environment was chosen, and it doesn't name this connection
 * @param findings they count only for the models that use it
 */
public record ResolvedConnection(
        ConnectionSettings settings, Place place, boolean outsideEnvironment, List<Finding> findings) implements Named {
    @Override
    public Name name() {
        return settings.name();
    }

    public Name engine() {
        return Name.of(settings.engine());
    }

    /** Whether one statement can read the tables of both. */
    public boolean isSameDatabaseAs(ResolvedConnection other) {
        return engine().equals(other.engine()) && address().equals(other.address());
    }

    private List<String> address() {
        return List.of(
                settings.file(),
                settings.host(),
                settings.port(),
                settings.account(),
                settings.database(),
                settings.catalog(),
                settings.url());
    }
}
