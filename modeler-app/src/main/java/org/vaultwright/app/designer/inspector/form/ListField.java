package org.vaultwright.app.designer.inspector.form;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.value.Name;
import org.vaultwright.core.model.value.Named;

/** The description of a list: a line for each element, more fields folded below it, and a last line that adds one. */
public final class ListField<E> {
    final SettingAccess<List<E>> list;
    final String noun;
    final Function<String, E> creator;
    BiFunction<E, Integer, Place> placing;
    Function<SettingAccess<E>, List<FormField>> line = element -> List.of();
    Function<SettingAccess<E>, List<FormField>> details = element -> List.of();
    UnaryOperator<List<E>> afterResize = UnaryOperator.identity();
    UnaryOperator<List<E>> afterMove = UnaryOperator.identity();
    Optional<Supplier<? extends List<?>>> choices = Optional.empty();
    boolean unfolded;

    private ListField(SettingAccess<List<E>> list, String noun, Function<String, E> creator) {
        this.list = list;
        this.noun = noun;
        this.creator = creator;
        placing = (element, position) -> list.place().at(position);
    }

    /** A list whose creator makes an element from what was typed into the last line. */
    public static <E> ListField<E> of(SettingAccess<List<E>> list, String noun, Function<String, E> creator) {
        return new ListField<>(list, noun, creator);
    }

    /** A list that a file writes as a mapping by name. */
    public static <E extends Named> ListField<E> keyed(
            SettingAccess<List<E>> list, String noun, Function<Name, E> creator) {
        return of(list, noun, text -> creator.apply(Name.of(text)))
                .placed((element, position) -> list.place().at(element.name()));
    }

    public static ListField<Name> names(
            SettingAccess<List<Name>> list, String noun, Supplier<? extends List<?>> choices) {
        return of(list, noun, Name::of)
                .line(name -> List.of(FormFields.name(noun, name).offering(choices)))
                .offering(choices, Name::text);
    }

    public ListField<E> placed(BiFunction<E, Integer, Place> place) {
        placing = place;
        return this;
    }

    public ListField<E> line(Function<SettingAccess<E>, List<FormField>> fields) {
        line = fields;
        return this;
    }

    public ListField<E> details(Function<SettingAccess<E>, List<FormField>> fields) {
        details = fields;
        return this;
    }

    /** Shows the details from the start. */
    public ListField<E> unfolded() {
        unfolded = true;
        return this;
    }

    public ListField<E> offering(Supplier<? extends List<?>> offered) {
        choices = Optional.of(offered);
        return this;
    }

    /** Offers the choices that no element has taken. */
    public ListField<E> offering(Supplier<? extends List<?>> offered, Function<E, String> taken) {
        return offering(() -> offered.get().stream()
                .filter(choice -> list.get().stream().map(taken).noneMatch(choice.toString()::equalsIgnoreCase))
                .toList());
    }

    /** What follows from adding or removing an element, and from moving one. */
    public ListField<E> tidied(UnaryOperator<List<E>> resized, UnaryOperator<List<E>> moved) {
        afterResize = resized;
        afterMove = moved;
        return this;
    }

    public FormField field(String label) {
        return FormField.of(
                label,
                list,
                label.isEmpty() ? FormField.Layout.ALONE : FormField.Layout.ABOVE,
                (field, drafts) -> new ListEditor<>(this, drafts));
    }
}
