import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.classifiers.Evaluation;
import weka.core.Instances;
import weka.core.Utils;
import weka.core.converters.ConverterUtils.DataSource;

import java.util.Random;

/** Arguments: file, scheme, folds (0 trains and predicts on all rows), most runs, patience. */
public class TimeWeka {
    public static void main(String[] arguments) throws Exception {
        Instances data = DataSource.read(arguments[0]);
        data.setClassIndex(data.numAttributes() - 1);
        int folds = Integer.parseInt(arguments[2]);
        double best = Double.MAX_VALUE, spent = 0, score = 0;
        // The early runs warm the JVM, and the best one counts.
        for (int run = 0; run < Integer.parseInt(arguments[3]); run++) {
            String[] words = Utils.splitOptions(arguments[1]);
            String name = words[0];
            words[0] = "";
            Classifier model = AbstractClassifier.forName(name, words);
            Evaluation figures = new Evaluation(data);
            figures.setDiscardPredictions(true);
            long start = System.nanoTime();
            if (folds > 0) {
                figures.crossValidateModel(model, data, folds, new Random(1));
            } else {
                model.buildClassifier(data);
                figures.evaluateModel(model, data);
            }
            double seconds = (System.nanoTime() - start) / 1e9;
            best = Math.min(best, seconds);
            boolean nominal = data.classAttribute().isNominal();
            score = nominal ? figures.pctCorrect() / 100 : figures.rootMeanSquaredError();
            spent += seconds;
            if (spent > Double.parseDouble(arguments[4])) {
                break;
            }
        }
        System.out.println(best + " " + score);
        System.exit(0);
    }
}
