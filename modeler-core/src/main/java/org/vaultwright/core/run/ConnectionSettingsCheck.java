package org.vaultwright.core.run;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.vaultwright.core.finding.Finding;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;
import org.vaultwright.core.resolved.ResolvedConnection;
import org.vaultwright.core.resolved.ResolvedDimensional;
import org.vaultwright.core.resolved.ResolvedModel;
import org.vaultwright.core.resolved.ResolvedProject;
import org.vaultwright.core.resolved.Table;

/** A connection names an engine, and has the settings that this engine takes. */
public final class ConnectionSettingsCheck {
    private ConnectionSettingsCheck() {}

    public static List<Finding> of(ResolvedConnection connection) {
        return Connectors.reaching(connection.engine())
                .map(connector -> of(connection, connector))
                // An engine that is a variable without a value has its finding already.
                .orElseGet(() -> connection.findings().stream().anyMatch(Finding::isError)
                        ? List.of()
                        : List.of(unknownEngine(connection)));
    }

    /** All that keeps it from being opened, unset variables included. */
    public static List<Finding> errors(ResolvedConnection connection) {
        return Stream.concat(connection.findings().stream(), of(connection).stream())
                .filter(Finding::isError)
                .toList();
    }

    /** Statements for an engine that doesn't exist would never run. */
    public static Stream<Finding> afterCreate(Table table) {
        return Named.names(table.card().options().afterCreate()).stream()
                .filter(engine -> Connectors.named(engine).isEmpty())
                .map(engine -> Finding.error(
                        "CO005",
                        table.place().at("afterCreate").at(engine),
                        "%s has statements for the unknown engine '%s'. Choose one of %s.",
                        table.name(),
                        engine,
                        Connectors.choices()));
    }

    /** A model can't lie in a database that is only read. */
    public static Stream<Finding> home(ResolvedProject project, ResolvedModel model) {
        return Connectors.readOnly(project, model.home().connection()).stream()
                .filter(connector -> !(model instanceof ResolvedDimensional))
                .map(Connector::label)
                .map(engine -> Finding.error(
                        "CO009",
                        Place.of(model.file()).at("connection"),
                        "%s can't lie on the connection %s: %s is only read, by a source with 'connection: %2$s'. Give the model a connection to one of %s.",
                        model.file(),
                        model.home().connection(),
                        engine,
                        Connectors.choices()));
    }

    private static Finding unknownEngine(ResolvedConnection connection) {
        List<Name> engines =
                Connectors.withReadOnly().stream().map(Connector::engine).toList();
        Finding finding = Finding.error(
                "CO001",
                connection.place().at("engine"),
                "The connection %s has %s. Choose one of %s.",
                connection.name(),
                connection.engine().equals(Name.EMPTY)
                        ? "no engine"
                        : "the unknown engine '" + connection.engine() + "'",
                engines.stream().map(Name::text).collect(joining(", ")));
        return finding.suggestingNearest(connection.engine(), engines);
    }

    private static List<Finding> of(ResolvedConnection connection, Connector connector) {
        ConnectionSettings settings = connection.settings();
        Place place = connection.place();
        List<Finding> findings = new ArrayList<>();
        for (ConnectionSetting setting : ConnectionSetting.values()) {
            Optional<Connector.Parameter> taken = connector.settings().stream()
                    .filter(parameter -> parameter.setting() == setting)
                    .findFirst();
            boolean isSet = !setting.of(settings).isEmpty();
            if (!isSet && taken.filter(Connector.Parameter::required).isPresent()) {
                findings.add(Finding.error(
                        "CO002",
                        place.at(setting.key()),
                        "The connection %s needs the setting '%s'. Add it.",
                        connection.name(),
                        setting.key()));
            } else if (isSet && taken.isEmpty()) {
                findings.add(Finding.error(
                        "CO003",
                        place.at(setting.key()),
                        "The connection %s has the setting '%s', which %s doesn't take. Remove it.",
                        connection.name(),
                        setting.key(),
                        connector.label()));
            }
        }
        if (findings.isEmpty() && connection.findings().stream().noneMatch(Finding::isError)) {
            connector
                    .faults(Connectors.withFallbacks(settings))
                    .forEach(fault -> findings.add(Finding.error(
                            "CO004", place, "The connection %s can't be used. %s", connection.name(), fault)));
            connector
                    .doubts(settings)
                    .forEach(doubt -> findings.add(Finding.warning(
                            "CO008",
                            place,
                            "The connection %s will probably be refused. %s",
                            connection.name(),
                            doubt)));
        }
        return findings;
    }
}
