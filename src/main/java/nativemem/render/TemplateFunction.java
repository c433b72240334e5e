package nativemem.render;

import freemarker.template.TemplateMethodModelEx;
import freemarker.template.TemplateModelException;
import freemarker.template.TemplateNumberModel;
import freemarker.template.TemplateScalarModel;
import freemarker.template.TemplateSequenceModel;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The functions that templates can call, each by its name in lower case. */
enum TemplateFunction implements TemplateMethodModelEx {
  SIZE,
  CHANGE,
  COUNT,
  PERCENT,
  DURATION,
  RATE,
  SPARKLINE,
  LINE,
  CODE,
  CELL,
  PLOT,
  OUTLINE,
  AXIS,
  LENGTH,
  DIGEST;

  @Override
  @SuppressWarnings("rawtypes") // FreeMarker's interface has no type parameter.
  public Object exec(List arguments) throws TemplateModelException {
    try {
      Object first = arguments.get(0);
      return switch (this) {
        case SIZE -> Units.size(number(first).doubleValue());
        case CHANGE -> Units.change(number(first).doubleValue());
        case COUNT -> Units.count(number(first).longValue());
        case PERCENT -> Units.percent(number(first).doubleValue());
        case DURATION -> Units.duration(number(first).doubleValue());
        case RATE -> Units.rate(number(first).doubleValue());
        case SPARKLINE -> Units.sparkline(numbers(first), number(arguments.get(1)).intValue());
        case LINE -> Escapes.shortLine(text(first));
        case CODE -> Escapes.code(text(first));
        case CELL -> Escapes.cell(text(first));
        case PLOT ->
            Plot.of(
                series(first),
                numbers(arguments.get(1)),
                number(arguments.get(2)).intValue(),
                number(arguments.get(3)).doubleValue());
        case AXIS -> Plot.axisLabels(texts(first));
        case OUTLINE -> Plot.outline(numbers(first));
        case LENGTH ->
            Plot.length(number(first).doubleValue(), number(arguments.get(1)).doubleValue());
        case DIGEST -> Html.policyHash(text(first));
      };
    } catch (IndexOutOfBoundsException e) {
      throw new TemplateModelException("An argument is missing.", e);
    }
  }

  private static Number number(@Nullable Object model) throws TemplateModelException {
    return as(TemplateNumberModel.class, model, "a number").getAsNumber();
  }

  private static String text(@Nullable Object model) throws TemplateModelException {
    return as(TemplateScalarModel.class, model, "a string").getAsString();
  }

  private static double[] numbers(@Nullable Object model) throws TemplateModelException {
    TemplateSequenceModel sequence = as(TemplateSequenceModel.class, model, "a list of numbers");
    double[] numbers = new double[sequence.size()];
    for (int i = 0; i < numbers.length; i++) {
      numbers[i] = number(sequence.get(i)).doubleValue();
    }
    return numbers;
  }

  private static List<String> texts(@Nullable Object model) throws TemplateModelException {
    TemplateSequenceModel sequence = as(TemplateSequenceModel.class, model, "a list of strings");
    List<String> texts = new ArrayList<>();
    for (int i = 0; i < sequence.size(); i++) {
      texts.add(text(sequence.get(i)));
    }
    return texts;
  }

  private static List<double[]> series(@Nullable Object model) throws TemplateModelException {
    TemplateSequenceModel sequence = as(TemplateSequenceModel.class, model, "a list of lists");
    List<double[]> series = new ArrayList<>();
    for (int i = 0; i < sequence.size(); i++) {
      series.add(numbers(sequence.get(i)));
    }
    return series;
  }

  private static <T> T as(Class<T> type, @Nullable Object model, String expected)
      throws TemplateModelException {
    if (model == null || !type.isInstance(model)) {
      throw new TemplateModelException("The argument must be " + expected + ".");
    }
    return type.cast(model);
  }
}
