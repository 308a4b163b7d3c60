import java.awt.Color;
import java.awt.Graphics2D;
import java.awt.RenderingHints;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;

/** Draws the product's icon into the file that is named: a PNG, or an ICO or ICNS that wraps one. */
public final class Icon {
    private static final int SIDE = 256;

    public static void main(String[] arguments) throws IOException {
        String file = arguments[0];
        byte[] png = png();
        Files.write(Path.of(file), file.endsWith(".ico") ? ico(png) : file.endsWith(".icns") ? icns(png) : png);
    }

    /** Three versions on a timeline. */
    private static byte[] png() throws IOException {
        BufferedImage image = new BufferedImage(SIDE, SIDE, BufferedImage.TYPE_INT_ARGB);
        Graphics2D pen = image.createGraphics();
        pen.setRenderingHint(RenderingHints.KEY_ANTIALIASING, RenderingHints.VALUE_ANTIALIAS_ON);
        pen.setColor(new Color(0x7a4fd6));
        pen.fillRoundRect(16, 16, 224, 224, 112, 112);
        pen.setColor(Color.WHITE);
        for (int version = 0; version < 3; version++) {
            pen.fillRoundRect(60 + 30 * version, 74 + 44 * version, 76, 20, 20, 20);
        }
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        ImageIO.write(image, "png", bytes);
        return bytes.toByteArray();
    }

    /** A directory of one 32-bit image, whose sides of 256 are written as 0. */
    private static byte[] ico(byte[] png) {
        int header = 22;
        return ByteBuffer.allocate(header + png.length)
                .order(ByteOrder.LITTLE_ENDIAN)
                .put(new byte[] {0, 0, 1, 0, 1, 0, 0, 0, 0, 0, 1, 0, 32, 0})
                .putInt(png.length)
                .putInt(header)
                .put(png)
                .array();
    }

    /** One entry of the type for 256 pixels. Each length includes its own header. */
    private static byte[] icns(byte[] png) {
        return ByteBuffer.allocate(16 + png.length)
                .put("icns".getBytes(StandardCharsets.US_ASCII))
                .putInt(16 + png.length)
                .put("ic08".getBytes(StandardCharsets.US_ASCII))
                .putInt(8 + png.length)
                .put(png)
                .array();
    }
}
