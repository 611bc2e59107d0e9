"""Tokenizers, stop words, stemmers and the choice of words."""

import math
import re
from collections import Counter
from itertools import pairwise

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st

import pukeko
from pukeko.bayes import NaiveBayesMultinomialText
from pukeko.core.compat.sampling import data_dependent_random
from pukeko.filters import MultiFilter, SparseToNonSparse, Standardize, StringToWordVector
from pukeko.filters.text import _tokenizers
from pukeko.functions import SGDText

ALPHABET = "ab B\0\n,\\té語😀"
TEXTS = st.lists(st.text(ALPHABET, max_size=12), max_size=5)
SIZES = st.tuples(st.integers(1, 3), st.integers(1, 3)).map(lambda n: range(n[0], n[0] + n[1]))


def listed(tokens):
    spelled = [tokens.words[code] for code in tokens.codes]
    assert tokens.words == list(dict.fromkeys(spelled))
    return [spelled[start:end] for start, end in pairwise(tokens.starts)]


def runs(items, sizes):
    return [items[i : i + n] for n in sizes for i in range(len(items) - n + 1)]


def vocabulary(flags, *texts):
    return pukeko.from_weka(f"StringToWordVector {flags}").fit([[t] for t in texts]).vocabulary_


@given(TEXTS, st.text(ALPHABET, max_size=4))
def test_words_are_the_runs_between_delimiters(texts, delimiters):
    word = f"[^{re.escape(delimiters)}]+" if delimiters else "(?s).+"
    assert listed(_tokenizers.words(texts, delimiters)) == [re.findall(word, t) for t in texts]


def test_texts_that_are_shared_out_give_the_same_words(monkeypatch):
    monkeypatch.setattr(_tokenizers, "_BYTES_PER_JOB", 40)
    random = np.random.default_rng(0)
    words = ["é" * n + end for n in range(8) for end in "ab\0"]
    rows = [random.choice(len(words), n).tolist() for n in random.integers(0, 12, 200)]
    rows = [[words[k] for k in row] for row in rows]
    assert listed(_tokenizers.words([" ".join(row) for row in rows], " ")) == rows


def test_short_and_long_documents_are_counted():
    random = np.random.default_rng(0)
    rows = [random.integers(100, 600, n) for n in (0, 5, 150, 3000)]
    X = [[" ".join(f"w{k}" for k in row)] for row in rows]
    words = pukeko.from_weka("StringToWordVector -C").fit(X[:3])
    kept = [int(word[1:]) for word in words.vocabulary_]
    counts = [np.bincount(row, minlength=600)[kept].tolist() for row in rows]
    assert words.transform(X).toarray().tolist() == counts


def test_many_words_stay_apart(monkeypatch):
    monkeypatch.setattr(_tokenizers, "_FIRST_ROOM", 4)
    words = [str(n) for n in np.random.default_rng(0).integers(0, 9000, 20_000)]
    assert listed(_tokenizers.words([" ".join(words)], " ")) == [words]


@given(TEXTS)
def test_letters_are_ascii(texts):
    assert listed(_tokenizers.letter_runs(texts)) == [re.findall("[a-zA-Z]+", t) for t in texts]


@given(TEXTS, SIZES)
def test_ngrams_are_all_runs_of_words(texts, sizes):
    for text, found in zip(texts, listed(_tokenizers.word_ngrams(texts, r"\W", sizes))):
        words = re.findall("[abBt]+", text)
        assert Counter(found) == Counter(map(" ".join, runs(words, sizes)))


@given(TEXTS, SIZES)
def test_character_ngrams_are_all_runs_of_units(texts, sizes):
    for text, found in zip(texts, listed(_tokenizers.character_ngrams(texts, sizes))):
        units = runs(text.replace("😀", "<>"), sizes)
        halves = (run.replace("<>", "😀").replace("<", r"\ud83d") for run in units)
        assert Counter(found) == Counter(run.replace(">", r"\ude00") for run in halves)


@given(st.text(ALPHABET + "\"'%", min_size=1, max_size=5))
def test_delimiters_survive_a_scheme_string(delimiters):
    scheme = pukeko.to_weka(StringToWordVector(delimiters=delimiters))
    assert pukeko.from_weka(scheme).delimiters == delimiters


def test_the_explorers_defaults_are_the_defaults():
    flags = (
        "-R first-last -W 1000 -prune-rate -1.0 -N 0 -stemmer weka.core.stemmers.NullStemmer "
        "-stopwords-handler weka.core.stopwords.Null -M 1 -tokenizer "
        r'"weka.core.tokenizers.WordTokenizer -delimiters \" \\r\\n\\t.,;:\\\'\\\"()?!\""'
    )
    parsed = pukeko.from_weka(f"StringToWordVector {flags}")
    assert parsed.get_params() == StringToWordVector().get_params()


def test_ngrams_do_not_span_columns():
    X = pd.DataFrame({"title": ["a b", None], "body": ["c d", "e f"]})
    words = StringToWordVector(tokenizer="ngrams", min_n=2).fit(X)
    assert words.vocabulary_ == ["a b", "c d", "e f"]
    assert words.transform(X).toarray().tolist() == [[1, 1, 0], [0, 0, 1]]


def test_tokens_are_lowered_then_stemmed_then_stopped():
    flags = "-L -stemmer SnowballStemmer -stopwords-handler Rainbow"
    assert vocabulary(flags, "The CATS was Running ands s") == ["cat", "run", "wa"]
    assert vocabulary('-stemmer "SnowballStemmer -S german"', "katzen katze") == ["katz"]
    assert vocabulary('-tokenizer "WordTokenizer -delimiters X" -L', "aXbxc") == ["a", "bxc"]


def test_rainbow_is_the_smart_list_without_apostrophes():
    words = StringToWordVector(stop_words="Rainbow").fit([["We'll see The cat"]])
    assert words.vocabulary_ == ["cat"]
    assert len(words._stop_list.words) == 525


@pytest.mark.parametrize("kind", [NaiveBayesMultinomialText, SGDText])
def test_a_model_keeps_its_stop_words_and_needs_no_file(kind, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words").write_bytes(b"\xef\xbb\xbfthe\r\n# cheap\r\n\r\n of \r\n")
    (tmp_path / "patterns").write_text(r"\d+")
    handler = (
        'MultiStopwords -stopwords "WordsFromFile -stopwords words" '
        '-stopwords "RegExpFromFile -stopwords patterns"'
    )
    model = kind(stop_words=handler, stemmer="porter", min_count=1, normalize=True)
    model = pukeko.from_weka(pukeko.to_weka(model))
    model.fit([["The 12 pills"], ["lunch of 1st"]], ["spam", "ham"])
    pukeko.save(model, "model.pukeko")
    for name in ("words", "patterns"):
        (tmp_path / name).unlink()
    loaded = pukeko.load("model.pukeko").partial_fit([["the 7 cheap pills"]], ["spam"])
    assert sorted(loaded._words) == ["1st", "cheap", "lunch", "pill"]


def test_a_list_of_stop_words_ignores_case():
    assert StringToWordVector(stop_words=["The"]).fit([["THE the cat"]]).vocabulary_ == ["cat"]


def test_stop_words_that_cannot_match_are_told_of(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words").write_text("The\n")
    with pytest.warns(pukeko.DataWarning, match="capitals match nothing: 'The'"):
        assert vocabulary('-stopwords-handler "WordsFromFile -stopwords words"', "The") == ["The"]
    with pytest.warns(pukeko.DataWarning, match="no file"):
        assert vocabulary('-stopwords-handler "WordsFromFile -stopwords ."', "a") == ["a"]


@pytest.mark.parametrize(
    ("flags", "message"),
    [
        ("-stemmer weka.core.stemmers.LovinsStemmer", "LovinsStemmer is not available.*Snowball"),
        ("-stemmer IteratedLovinsStemmer", "IteratedLovinsStemmer is not available"),
        ('-stemmer "SnowballStemmer -S klingon"', "cannot be 'klingon'.*french"),
        ("-stopwords-handler english", "Rainbow"),
        ('-stopwords-handler "MultiStopwords -stopwords"', "MultiStopwords with each"),
        ('-stopwords-handler "WordsFromFile -stopwords absent.txt"', "no file 'absent.txt'"),
        ('-tokenizer "WordTokenizer -max 2"', "only for the tokenizer 'ngrams'"),
        ('-tokenizer "NGramTokenizer -min 4"', "above max_n"),
        ('-tokenizer "NGramTokenizer -delimiters z-a"', "no regular expression"),
    ],
)
def test_refusals_name_the_remedy(flags, message):
    with pytest.raises(pukeko.PukekoError, match=message):
        vocabulary(flags, "some text")


def test_pruning_forgets_words_that_are_still_rare():
    texts = "a b", "a c", "b c c", "b d"
    assert vocabulary("-M 2", *texts) == ["a", "b", "c"]
    assert vocabulary("-M 3 -prune-rate 50", *texts) == []
    assert vocabulary("-M 2 -prune-rate 25", *texts) == ["c"]


def test_idf_counts_only_the_classes_that_keep_a_word():
    X, y = [["a a b"], ["b b a"], ["b c"], ["d d d a"]], ["x", "y", "y", None]
    words = StringToWordVector(n_words=1, idf=True).fit(X, y)
    assert words.vocabulary_ == ["a", "b"]
    assert words.transform([["a b"]]).data == pytest.approx([math.log(3), math.log(3 / 2)])


def test_normalizing_test_data_normalizes_all():
    rows = pukeko.from_weka("StringToWordVector -N 2").fit_transform([["a"], ["a b c d"]])
    assert np.linalg.norm(rows.toarray(), axis=1) == pytest.approx([1.5, 1.5])


def test_scaled_words_seed_a_forest_as_sparse_rows():
    def first_draw(*more):
        steps = MultiFilter([StringToWordVector(), Standardize(), *more])
        table = steps._train_on([["a b"], ["b c"], ["c"]], ["x", "y", "y"], None)
        return data_dependent_random(table, 1).next_int()

    stored_sparse = pukeko.filters.NonSparseToSparse()
    assert first_draw() == first_draw(stored_sparse) != first_draw(SparseToNonSparse())


@pytest.mark.parametrize("copies", [1, 2])
def test_a_learner_that_ignores_text_gives_the_scheme_that_reads_it(copies):
    topics = ["good", "bad"] * 6
    X = pd.DataFrame({"review": [f"a {own} film {i}" for i, own in enumerate(topics)] * copies})
    y = topics * copies
    with pytest.raises(pukeko.DataError, match="'review'") as refusal:
        pukeko.from_weka("SMO -C 2").fit(X, y)
    scheme = re.search("the scheme '(.*?)'", str(refusal.value))[1]
    model = pukeko.from_weka(scheme).fit(X, y)
    assert model.estimator_.C == 2
    assert model.predict(pd.DataFrame({"review": ["so good", "bad"]})).tolist() == ["good", "bad"]


def test_text_that_was_decoded_wrongly_is_refused():
    with pytest.raises(pukeko.DataError, match="no character"):
        StringToWordVector().fit(pd.DataFrame({"text": ["caf\udce9", "tea"]}, dtype=object))
