package org.vaultwright.app.designer.inspector.page;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.BiConsumer;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import javafx.beans.property.ObjectProperty;
import javafx.beans.property.SimpleObjectProperty;
import javafx.event.ActionEvent;
import javafx.scene.control.Button;
import javafx.scene.control.Label;
import javafx.scene.control.PasswordField;
import javafx.scene.layout.HBox;
import org.vaultwright.app.designer.inspector.form.FieldEditor;
import org.vaultwright.app.designer.inspector.form.FormField;
import org.vaultwright.app.designer.inspector.form.FormFields;
import org.vaultwright.app.designer.inspector.form.ListField;
import org.vaultwright.app.designer.inspector.form.SettingAccess;
import org.vaultwright.app.designer.inspector.form.ValueSyntax;
import org.vaultwright.app.designer.session.BackgroundQuery;
import org.vaultwright.app.designer.session.ProjectSession;
import org.vaultwright.app.designer.theme.Controls;
import org.vaultwright.core.file.RefusedEdit;
import org.vaultwright.core.model.project.ConnectionSettings;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.run.ConnectionSetting;
import org.vaultwright.core.run.Connector;
import org.vaultwright.core.run.Connectors;

/** The form of a connection: the settings that its engine takes, and Test. No secret reaches a file through it. */
record ConnectionFields(
        ProjectSession session, SettingAccess<ConnectionSettings> connection, Supplier<Optional<Name>> environment) {
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)(:-[^}]*)?}");

    /** A password within an address, or after a key and {@code =}. */
    private static final Pattern EMBEDDED_SECRET =
            Pattern.compile("(?i)(?:(?:password|pwd|token|secret)\\s*=|//[^/:@\\s]+:(?=[^@\\s]+@))(?!\\$\\{)");

    static ConnectionSettings created(Name name) {
        return ConnectionSettings.BLANK
                .withName(name)
                .withEngine(Connectors.DEFAULT.engine().text());
    }

    List<FormField> fields() {
        List<FormField> fields = new ArrayList<>();
        fields.add(FormFields.choice(
                "Engine",
                connection.at("engine", settings -> Name.of(settings.engine()), ConnectionFields::onEngine),
                Connectors.withReadOnly().stream().map(Connector::engine).toList(),
                ConnectionFields::engineLabel));
        fields.add(FormFields.varying("", connection, () -> connection.get().engine(), this::settings)
                .withCovers(place -> Stream.of(ConnectionSetting.values())
                        .anyMatch(setting ->
                                FormField.lies(place, connection.place().at(setting.key())))));
        fields.add(FormFields.display("Test", connection, this::test));
        fields.add(FormFields.text(
                "Description",
                connection.at("description", ConnectionSettings::description, ConnectionSettings::withDescription)));
        fields.add(FormFields.section("Driver properties", List.of(properties())));
        return fields;
    }

    private static String engineLabel(Name engine) {
        return Connectors.reaching(engine)
                .map(connector -> connector.label() + (Connectors.named(engine).isEmpty() ? " (sources only)" : ""))
                .orElse(engine.text());
    }

    /** Those of its engine, in that engine's order, and any other that is set. */
    private List<FormField> settings() {
        Stream<ConnectionSetting> taken = Connectors.reaching(
                        Name.of(connection.get().engine()))
                .stream()
                .flatMap(connector -> connector.settings().stream())
                .map(Connector.Parameter::setting);
        return Stream.concat(taken, Stream.of(ConnectionSetting.values()))
                .distinct()
                .map(this::setting)
                .toList();
    }

    private FormField setting(ConnectionSetting setting) {
        SettingAccess<String> value = connection.at(setting.key(), setting::of, setting::set);
        FormField field = setting.isSecret()
                ? secret(setting, value)
                : FormFields.typed(
                                setting.label(),
                                value,
                                new ValueSyntax<>(text -> text, text -> withoutSecret(text.strip())))
                        .withPrompt(() -> parameter(setting)
                                .map(each -> each.required() ? "required" : each.fallback())
                                .orElse(""));
        return field.when(() -> parameter(setting).isPresent());
    }

    /** The settings that the new engine doesn't take go with the old one. */
    private static ConnectionSettings onEngine(ConnectionSettings settings, Name engine) {
        ConnectionSettings changed = settings.withEngine(engine.text());
        for (ConnectionSetting setting : ConnectionSetting.values()) {
            changed = parameter(engine, setting).isPresent() ? changed : setting.set(changed, "");
        }
        return changed;
    }

    private Optional<Connector.Parameter> parameter(ConnectionSetting setting) {
        return parameter(Name.of(connection.get().engine()), setting);
    }

    private static Optional<Connector.Parameter> parameter(Name engine, ConnectionSetting setting) {
        return Connectors.reaching(engine).stream()
                .flatMap(connector -> connector.settings().stream())
                .filter(each -> each.setting() == setting)
                .findFirst();
    }

    /** The file holds the name of a variable. What is typed becomes that variable's value, in memory only. */
    private FormField secret(ConnectionSetting setting, SettingAccess<String> written) {
        FormField typed = FormField.of(setting.label(), written, FormField.Layout.BESIDE, (field, drafts) -> {
            PasswordField input = new PasswordField();
            Runnable keep = () -> {
                if (!input.getText().isEmpty()) {
                    String variable = variableIn(written.get()).orElseGet(() -> proposedVariable(setting));
                    session.setVariable(variable, input.getText());
                    written.set("${" + variable + "}");
                    input.clear();
                }
            };
            input.textProperty().addListener((property, before, now) -> drafts.typing(keep));
            input.setOnAction(event -> keep.run());
            input.focusedProperty().addListener((property, before, now) -> keep.run());
            return FieldEditor.of(input, () -> input.setPromptText(whereabouts(written.get())));
        });
        ValueSyntax<String> variable =
                new ValueSyntax<>(text -> variableIn(text).orElse(""), text -> {
                    if (!text.strip().matches("([A-Z_][A-Z0-9_]*)?")) {
                        throw new RefusedEdit(
                                "Name an environment variable in capitals, such as " + proposedVariable(setting) + ".");
                    }
                    return text.isBlank() ? "" : "${" + text.strip() + "}";
                });
        return FormFields.column(
                List.of(
                        typed.withHint(
                                "It stays in memory until the project is closed. The file gets only the name of a variable."),
                        FormFields.typed(
                                        "Its variable",
                                        written.placed(() -> written.place().at("variable")),
                                        variable)
                                .withHint(
                                        "The environment variable that holds it, for the command line and for later sessions.")));
    }

    private String whereabouts(String written) {
        return variableIn(written)
                .map(name -> session.surroundings().variables().containsKey(name)
                        ? "•••••••• from " + name
                        : name + " is not set")
                .orElse(written.isEmpty() ? "kept in memory only" : "in the file; type it to take it out");
    }

    private static Optional<String> variableIn(String text) {
        return Optional.of(VARIABLE.matcher(text)).filter(Matcher::matches).map(match -> match.group(1));
    }

    private String proposedVariable(ConnectionSetting setting) {
        String name = environment.get().map(each -> each + "_").orElse("")
                + connection.get().name() + "_" + setting.name();
        return name.toUpperCase(Locale.ROOT).replaceAll("\\W", "_").replaceFirst("^(?=\\d)", "_");
    }

    private FormField properties() {
        SettingAccess<List<ConnectionSettings.Property>> list =
                connection.at("properties", ConnectionSettings::properties, ConnectionSettings::withProperties);
        return ListField.of(list, "property", key -> property(key, ""))
                .placed((property, position) -> list.place().at(property.key()))
                .line(each -> List.of(
                        FormFields.text(
                                "Key",
                                each.at(
                                        "key",
                                        ConnectionSettings.Property::key,
                                        (old, key) -> property(key, old.value()))),
                        FormFields.text(
                                        "Value",
                                        each.at(
                                                "value",
                                                ConnectionSettings.Property::value,
                                                (old, value) -> property(old.key(), value)))
                                .prompting("value")))
                .field("");
    }

    private static ConnectionSettings.Property property(String key, String value) {
        ConnectionSettings.Property property =
                new ConnectionSettings.Property(withoutSecret(key), withoutSecret(value));
        if (property.isSecret() && !value.isEmpty() && !value.matches("\\$\\{\\w+}")) {
            throw new RefusedEdit(
                    "A secret isn't written into a file. Type ${NAME}, and set that environment variable.");
        }
        return property;
    }

    private static String withoutSecret(String text) {
        if (EMBEDDED_SECRET.matcher(text).find()) {
            throw new RefusedEdit(
                    "This holds a secret, which isn't written into a file. Give each part a field of its own.");
        }
        return text;
    }

    private FieldEditor test() {
        BackgroundQuery inquiry = new BackgroundQuery(session);
        Label outcome = Controls.paragraph("");
        BiConsumer<String, String> say = (text, styleClass) -> {
            outcome.setText(text);
            outcome.getStyleClass().setAll("label", "test-outcome", styleClass);
        };
        Button button = Controls.button("Test", () -> {
            ConnectionSettings settings = connection.get();
            say.accept("Connecting…", "muted");
            inquiry.ask(
                    workspace -> {
                        workspace.testConnection(settings);
                        return "Connected.";
                    },
                    answer -> say.accept(answer, "good"),
                    reason -> say.accept(reason, "objection"));
        });
        button.setId("test-connection");
        Supplier<Object> subject =
                () -> List.of(connection.get(), session.surroundings().variables());
        ObjectProperty<Object> tested = new SimpleObjectProperty<>(subject.get());
        button.addEventFilter(ActionEvent.ACTION, event -> tested.set(subject.get()));
        return FieldEditor.of(Controls.styled(new HBox(button, outcome), "test"), () -> {
            if (!tested.get().equals(subject.get())) {
                inquiry.cancel();
                outcome.setText("");
            }
        });
    }
}
