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
import org.vaultwright.app.designer.inspector.form.Editor;
import org.vaultwright.app.designer.inspector.form.Field;
import org.vaultwright.app.designer.inspector.form.Fields;
import org.vaultwright.app.designer.inspector.form.Listing;
import org.vaultwright.app.designer.inspector.form.Slot;
import org.vaultwright.app.designer.inspector.form.Syntax;
import org.vaultwright.app.designer.session.Inquiry;
import org.vaultwright.app.designer.session.Session;
import org.vaultwright.app.designer.theme.Ui;
import org.vaultwright.core.file.RefusedEdit;
import org.vaultwright.core.model.ConnectionSettings;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.run.Connector;
import org.vaultwright.core.run.Connectors;
import org.vaultwright.core.run.Setting;

/** The form of a connection: the settings that its engine takes, and Test. No secret reaches a file through it. */
record ConnectionFields(Session session, Slot<ConnectionSettings> connection, Supplier<Optional<Name>> environment) {
    private static final Pattern VARIABLE = Pattern.compile("\\$\\{(\\w+)(:-[^}]*)?}");

    /** A password within an address, or after a key and {@code =}. */
    private static final Pattern EMBEDDED_SECRET =
            Pattern.compile("(?i)(?:(?:password|pwd|token|secret)\\s*=|//[^/:@\\s]+:(?=[^@\\s]+@))(?!\\$\\{)");

    static ConnectionSettings created(Name name) {
        return ConnectionSettings.BLANK
                .withName(name)
                .withEngine(Connectors.DEFAULT.engine().text());
    }

    List<Field> fields() {
        List<Field> fields = new ArrayList<>();
        fields.add(Fields.choice(
                "Engine",
                connection.at("engine", settings -> Name.of(settings.engine()), ConnectionFields::onEngine),
                Connectors.engines(),
                engine -> Connectors.named(engine).map(Connector::label).orElse(engine.text())));
        fields.add(Fields.varying("", connection, () -> connection.get().engine(), this::settings)
                .withCovers(place -> Stream.of(Setting.values())
                        .anyMatch(
                                setting -> Field.lies(place, connection.place().at(setting.key())))));
        fields.add(Fields.display("Test", connection, this::test));
        fields.add(Fields.text(
                "Description",
                connection.at("description", ConnectionSettings::description, ConnectionSettings::withDescription)));
        fields.add(Fields.section("Driver properties", List.of(properties())));
        return fields;
    }

    /** Those of its engine, in that engine's order, and any other that is set. */
    private List<Field> settings() {
        Stream<Setting> taken = Connectors.named(Name.of(connection.get().engine())).stream()
                .flatMap(connector -> connector.settings().stream())
                .map(Connector.Parameter::setting);
        return Stream.concat(taken, Stream.of(Setting.values()))
                .distinct()
                .map(this::setting)
                .toList();
    }

    private Field setting(Setting setting) {
        Slot<String> value = connection.at(setting.key(), setting::of, setting::set);
        Field field = setting.isSecret()
                ? secret(setting, value)
                : Fields.typed(setting.label(), value, new Syntax<>(text -> text, text -> withoutSecret(text.strip())))
                        .withPrompt(() -> parameter(setting)
                                .map(each -> each.required() ? "required" : each.fallback())
                                .orElse(""));
        return field.when(() -> parameter(setting).isPresent());
    }

    /** The settings that the new engine doesn't take go with the old one. */
    private static ConnectionSettings onEngine(ConnectionSettings settings, Name engine) {
        ConnectionSettings changed = settings.withEngine(engine.text());
        for (Setting setting : Setting.values()) {
            changed = parameter(engine, setting).isPresent() ? changed : setting.set(changed, "");
        }
        return changed;
    }

    private Optional<Connector.Parameter> parameter(Setting setting) {
        return parameter(Name.of(connection.get().engine()), setting);
    }

    private static Optional<Connector.Parameter> parameter(Name engine, Setting setting) {
        return Connectors.named(engine).stream()
                .flatMap(connector -> connector.settings().stream())
                .filter(each -> each.setting() == setting)
                .findFirst();
    }

    /** The file holds the name of a variable. What is typed becomes that variable's value, in memory only. */
    private Field secret(Setting setting, Slot<String> written) {
        Field typed = Field.of(setting.label(), written, Field.Layout.BESIDE, (field, drafts) -> {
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
            return Editor.of(input, () -> input.setPromptText(whereabouts(written.get())));
        });
        Syntax<String> variable = new Syntax<>(text -> variableIn(text).orElse(""), text -> {
            if (!text.strip().matches("([A-Z_][A-Z0-9_]*)?")) {
                throw new RefusedEdit(
                        "Name an environment variable in capitals, such as " + proposedVariable(setting) + ".");
            }
            return text.isBlank() ? "" : "${" + text.strip() + "}";
        });
        return Fields.column(
                List.of(
                        typed.withHint(
                                "It stays in memory until the project is closed. The file gets only the name of a variable."),
                        Fields.typed(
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

    private String proposedVariable(Setting setting) {
        String name = environment.get().map(each -> each + "_").orElse("")
                + connection.get().name() + "_" + setting.name();
        return name.toUpperCase(Locale.ROOT).replaceAll("\\W", "_").replaceFirst("^(?=\\d)", "_");
    }

    private Field properties() {
        Slot<List<ConnectionSettings.Property>> list =
                connection.at("properties", ConnectionSettings::properties, ConnectionSettings::withProperties);
        return Listing.of(list, "property", key -> property(key, ""))
                .placed((property, position) -> list.place().at(property.key()))
                .line(each -> List.of(
                        Fields.text(
                                "Key",
                                each.at(
                                        "key",
                                        ConnectionSettings.Property::key,
                                        (old, key) -> property(key, old.value()))),
                        Fields.text(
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

    private Editor test() {
        Inquiry inquiry = new Inquiry(session);
        Label outcome = Ui.paragraph("");
        BiConsumer<String, String> say = (text, styleClass) -> {
            outcome.setText(text);
            outcome.getStyleClass().setAll("label", "test-outcome", styleClass);
        };
        Button button = Ui.button("Test", () -> {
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
        return Editor.of(Ui.styled(new HBox(button, outcome), "test"), () -> {
            if (!tested.get().equals(subject.get())) {
                inquiry.cancel();
                outcome.setText("");
            }
        });
    }
}
