package org.vaultwright.app.designer.inspector.form;

import java.util.List;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.function.UnaryOperator;
import org.vaultwright.core.finding.Place;
import org.vaultwright.core.model.Name;
import org.vaultwright.core.model.Named;

/** The description of a list: a line for each element, more fields folded below it, and a last line that adds one. */
public final class Listing<E> {
    final Slot<List<E>> list;
    final String noun;
    final Function<String, E> creator;
    BiFunction<E, Integer, Place> placing;
    Function<Slot<E>, List<Field>> line = element -> List.of();
    Function<Slot<E>, List<Field>> details = element -> List.of();
    UnaryOperator<List<E>> afterResize = UnaryOperator.identity();
    UnaryOperator<List<E>> afterMove = UnaryOperator.identity();
    Optional<Supplier<? extends List<?>>> choices = Optional.empty();
    boolean unfolded;

    private Listing(Slot<List<E>> list, String noun, Function<String, E> creator) {
        this.list = list;
        this.noun = noun;
        this.creator = creator;
        placing = (element, position) -> list.place().at(position);
    }

    /** A list whose creator makes an element from what was typed into the last line. */
    public static <E> Listing<E> of(Slot<List<E>> list, String noun, Function<String, E> creator) {
        return new Listing<>(list, noun, creator);
    }

    /** A list that a file writes as a mapping by name. */
    public static <E extends Named> Listing<E> keyed(Slot<List<E>> list, String noun, Function<Name, E> creator) {
        return of(list, noun, text -> creator.apply(Name.of(text)))
                .placed((element, position) -> list.place().at(element.name()));
    }

    public static Listing<Name> names(Slot<List<Name>> list, String noun, Supplier<? extends List<?>> choices) {
        return of(list, noun, Name::of)
                .line(name -> List.of(Fields.name(noun, name).offering(choices)))
                .offering(choices, Name::text);
    }

    public Listing<E> placed(BiFunction<E, Integer, Place> place) {
        placing = place;
        return this;
    }

    public Listing<E> line(Function<Slot<E>, List<Field>> fields) {
        line = fields;
        return this;
    }

    public Listing<E> details(Function<Slot<E>, List<Field>> fields) {
        details = fields;
        return this;
    }

    /** Shows the details from the start. */
    public Listing<E> unfolded() {
        unfolded = true;
        return this;
    }

    public Listing<E> offering(Supplier<? extends List<?>> offered) {
        choices = Optional.of(offered);
        return this;
    }

    /** Offers the choices that no element has taken. */
    public Listing<E> offering(Supplier<? extends List<?>> offered, Function<E, String> taken) {
        return offering(() -> offered.get().stream()
                .filter(choice -> list.get().stream().map(taken).noneMatch(choice.toString()::equalsIgnoreCase))
                .toList());
    }

    /** What follows from adding or removing an element, and from moving one. */
    public Listing<E> tidied(UnaryOperator<List<E>> resized, UnaryOperator<List<E>> moved) {
        afterResize = resized;
        afterMove = moved;
        return this;
    }

    public Field field(String label) {
        return Field.of(
                label,
                list,
                label.isEmpty() ? Field.Layout.ALONE : Field.Layout.ABOVE,
                (field, drafts) -> new ListEditor<>(this, drafts));
    }
}
