import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.vaultwright.core.hash.KeyRecipe;
import org.vaultwright.core.model.Hashing;

/** Prints the key that the recipe in Java gives for each preset and parts in a JSON array on standard input. */
public final class PresetKeys {
    public static void main(String[] arguments) throws IOException {
        for (JsonNode each : new ObjectMapper().readTree(System.in)) {
            String preset = each.get("preset").asText().toUpperCase(Locale.ROOT).replace('-', '_');
            List<KeyRecipe.Part> parts = new ArrayList<>();
            each.get("parts").forEach(part -> parts.add(new KeyRecipe.Part(part.asText(null), false)));
            System.out.println(KeyRecipe.key(Hashing.BLANK.withPreset(Hashing.Preset.valueOf(preset)), parts));
        }
    }
}
