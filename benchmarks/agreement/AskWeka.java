import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.classifiers.Evaluation;
import weka.classifiers.evaluation.NominalPrediction;
import weka.classifiers.evaluation.Prediction;
import weka.core.Instances;
import weka.core.Utils;
import weka.core.converters.ConverterUtils.DataSource;

import java.io.OutputStream;
import java.io.PrintStream;
import java.util.Arrays;
import java.util.Random;
import java.util.Scanner;

/**
 * Answers each line of its input with a line: JSON, or "!" and Weka's complaint. A question is a
 * class name, or else a file, its target's name, a number of folds and a scheme, with tabs between.
 */
public class AskWeka {
    public static void main(String[] arguments) {
        PrintStream answers = System.out;
        System.setOut(new PrintStream(OutputStream.nullOutputStream()));
        for (Scanner questions = new Scanner(System.in); questions.hasNextLine(); ) {
            String[] fields = questions.nextLine().split("\t", 4);
            try {
                if (fields.length == 1) {
                    answers.println(Class.forName(fields[0]) != null);
                } else {
                    answers.println(Arrays.deepToString(heldOutOutputs(fields)));
                }
            } catch (Exception | StackOverflowError | OutOfMemoryError failure) {
                answers.println("!" + failure.toString().replaceAll("\\s+", " "));
            }
        }
        System.exit(0);
    }

    /** Each row's probabilities or predicted number, in the file's order. */
    static double[][] heldOutOutputs(String[] fields) throws Exception {
        Instances data = DataSource.read(fields[0]);
        data.setClass(data.attribute(fields[1]));
        int folds = Integer.parseInt(fields[2]);
        String[] words = Utils.splitOptions(fields[3]);
        String name = words[0];
        words[0] = "";
        Classifier model = AbstractClassifier.forName(name, words);
        Evaluation figures = new Evaluation(data);
        figures.crossValidateModel(model, data, folds, new Random(1));

        // Deal the same folds again, with each row's number for its weight.
        for (int row = 0; row < data.size(); row++) {
            data.get(row).setWeight(row);
        }
        data.randomize(new Random(1));
        if (data.classAttribute().isNominal()) {
            data.stratify(folds);
        }
        double[][] outputs = new double[data.size()][];
        for (int place = 0; place < data.size(); place++) {
            Prediction given = figures.predictions().get(place);
            outputs[(int) data.get(place).weight()] = given instanceof NominalPrediction
                ? ((NominalPrediction) given).distribution()
                : new double[] {given.predicted()};
        }
        return outputs;
    }
}
