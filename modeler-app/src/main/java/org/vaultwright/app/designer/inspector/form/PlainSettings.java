package org.vaultwright.app.designer.inspector.form;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.RecordComponent;
import java.time.LocalDate;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.commons.lang3.ClassUtils;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;
import org.vaultwright.core.model.shape.RecordComponents;
import org.vaultwright.core.model.value.DataType;
import org.vaultwright.core.model.value.EnumSpelling;
import org.vaultwright.core.model.value.Moment;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.OpenEnd;
import org.vaultwright.core.model.value.Periods;

/** The fields of settings that are one plain value. A record's component gives the control, and its BLANK the default. */
public final class PlainSettings {
    private record TypedText<V>(Class<V> type, ValueSyntax<V> syntax) {}

    private static final List<TypedText<?>> TYPED = List.of(
            new TypedText<>(String.class, ValueSyntax.TEXT),
            new TypedText<>(Name.class, ValueSyntax.NAME),
            new TypedText<>(Integer.class, ValueSyntax.COUNT),
            new TypedText<>(LocalDate.class, ValueSyntax.DATE),
            new TypedText<>(Periods.class, ValueSyntax.PERIODS),
            new TypedText<>(Moment.class, ValueSyntax.MOMENT),
            new TypedText<>(OpenEnd.class, ValueSyntax.OPEN_END),
            new TypedText<>(DataType.class, ValueSyntax.TYPE));

    private PlainSettings() {}

    /** Its label is its key in words: "Updated at" for {@code updatedAt}. */
    public static FormField setting(SettingAccess<?> owner, String key) {
        return setting(owner, key, labelOf(key));
    }

    public static FormField setting(SettingAccess<?> owner, String key, String label) {
        return field(owner, RecordComponents.named(owner.get(), key), label)
                .orElseThrow(() -> new IllegalArgumentException(key + " is no plain setting"));
    }

    /** A field for each plain setting of a card that has none among these. Its name has one, in the heading. */
    public static List<FormField> missingFrom(List<FormField> fields, SettingAccess<?> card) {
        return Stream.of(card.get().getClass().getRecordComponents())
                .filter(component -> !component.getName().equals("name"))
                .filter(component -> fields.stream()
                        .noneMatch(field -> field.covers().test(card.place().at(component.getName()))))
                .flatMap(component -> field(card, component, labelOf(component.getName())).stream())
                .toList();
    }

    /** For a text that gets a control of its own. */
    public static SettingAccess<String> text(SettingAccess<?> owner, String key) {
        return required(owner, RecordComponents.named(owner.get(), key), String.class);
    }

    public static String labelOf(String key) {
        return StringUtils.capitalize(
                String.join(" ", StringUtils.splitByCharacterTypeCamelCase(key)).toLowerCase(Locale.ROOT));
    }

    private static Optional<FormField> field(SettingAccess<?> owner, RecordComponent component, String label) {
        Class<?> type = ClassUtils.primitiveToWrapper(component.getType());
        if (component.getType() == boolean.class) {
            return Optional.of(FormFields.flag(label, required(owner, component, Boolean.class)));
        }
        if (type.isEnum()) {
            return Optional.of(choice(label, owner, component, type));
        }
        return TYPED.stream()
                .filter(typed -> typed.type() == type)
                .findFirst()
                .map(typed -> typed(label, owner, component, typed));
    }

    private static <V> FormField choice(
            String label, SettingAccess<?> owner, RecordComponent component, Class<V> type) {
        Stream<Optional<V>> none = isNullable(component) ? Stream.of(Optional.empty()) : Stream.empty();
        return FormFields.choice(
                label,
                optional(owner, component, type),
                Stream.concat(none, Stream.of(type.getEnumConstants()).map(Optional::of))
                        .toList(),
                choice -> choice.map(constant -> EnumSpelling.of((Enum<?>) constant))
                        .orElse("not stated"));
    }

    private static <V> FormField typed(
            String label, SettingAccess<?> owner, RecordComponent component, TypedText<V> typed) {
        if (isNullable(component)) {
            return FormFields.typed(
                    label,
                    optional(owner, component, typed.type()),
                    typed.syntax().optional());
        }
        SettingAccess<V> slot = required(owner, component, typed.type());
        Object blank = RecordComponents.blank(component.getDeclaringRecord());
        V fallback = requireNonNull(typed.type().cast(RecordComponents.value(blank, component)));
        return fallback.toString().isEmpty()
                ? FormFields.typed(label, slot, typed.syntax())
                : FormFields.typed(label, slot, typed.syntax(), fallback);
    }

    private static boolean isNullable(RecordComponent component) {
        return component.getAnnotatedType().isAnnotationPresent(Nullable.class);
    }

    private static <V> SettingAccess<V> required(SettingAccess<?> owner, RecordComponent component, Class<V> type) {
        return optional(owner, component, type).inline(Optional::orElseThrow, (old, value) -> Optional.of(value));
    }

    private static <V> SettingAccess<Optional<V>> optional(
            SettingAccess<?> owner, RecordComponent component, Class<V> type) {
        return owner.optional(component.getName(), settings -> type.cast(RecordComponents.value(settings, component)));
    }
}
