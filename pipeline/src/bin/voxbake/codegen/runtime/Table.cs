
namespace Voxcade
{
    using System;
    using System.Collections.Generic;
    using System.Globalization;
    using System.Text;

    /// <summary>A colour in sRGB, with its opacity.</summary>
    public struct Rgba
    {
        public byte R, G, B, A;
    }

    /// <summary>All rows of a table.</summary>
    public abstract class Table<TKey, TRow>
    {
        readonly List<TRow> rows = new List<TRow>();
        readonly Dictionary<TKey, TRow> byKey = new Dictionary<TKey, TRow>();

        /// <summary>In the order of their sources.</summary>
        public IReadOnlyList<TRow> Rows => rows;

        public TRow this[TKey key] => byKey[key];

        public bool TryGet(TKey key, out TRow row) => byKey.TryGetValue(key, out row);

        internal void Fill(string json, Func<TableJson, TKey> readKey, Func<TableJson, TRow> readRow)
        {
            foreach (var item in TableJson.Parse(json).List(each => each))
            {
                var row = readRow(item);
                rows.Add(row);
                byKey[readKey(item)] = row;
            }
        }
    }

    /// <summary>A value in the JSON of a table. Unity and .NET have no reader in common.</summary>
    sealed class TableJson
    {
        const int MaxDepth = 32;

        readonly object value;
        readonly string name;

        TableJson(object value, string name)
        {
            this.value = value;
            this.name = name;
        }

        public static TableJson Parse(string json)
        {
            var parser = new Parser { Text = json.TrimStart('\ufeff').Trim() };
            var whole = parser.Value(0);
            if (parser.At < parser.Text.Length) throw parser.Error();
            return new TableJson(whole, "the table");
        }

        public TableJson this[string field]
        {
            get
            {
                object found;
                As<Dictionary<string, object>>().TryGetValue(field, out found);
                return new TableJson(found, field);
            }
        }

        public bool IsNull => value == null;

        public string Text() => As<string>();

        public double Float() => As<double>();

        public bool Bool() => As<bool>();

        public long Int()
        {
            if (Float() % 1 != 0) throw Mismatch();
            return (long)Float();
        }

        public int Word(params string[] words)
        {
            var index = Array.IndexOf(words, Text());
            if (index < 0) throw Mismatch();
            return index;
        }

        public Rgba Color()
        {
            var digits = Text().TrimStart('#');
            if (digits.Length != 6 && digits.Length != 8) throw Mismatch();
            var bits = uint.Parse(digits.PadRight(8, 'f'), NumberStyles.HexNumber);
            return unchecked(new Rgba { R = (byte)(bits >> 24), G = (byte)(bits >> 16), B = (byte)(bits >> 8), A = (byte)bits });
        }

        public T[] List<T>(Func<TableJson, T> read)
        {
            return As<List<object>>().ConvertAll(item => read(new TableJson(item, name))).ToArray();
        }

        T As<T>()
        {
            if (!(value is T)) throw Mismatch();
            return (T)value;
        }

        FormatException Mismatch()
        {
            return new FormatException(name + " is not of its type; generate the code again if the table has changed");
        }

        sealed class Parser
        {
            public string Text;
            public int At;

            public FormatException Error() => new FormatException("this is not JSON; see character " + At);

            public object Value(int depth)
            {
                if (depth > MaxDepth) throw Error();
                if (Skip("\"")) return Quoted();
                if (Skip("[")) return Items(depth + 1);
                if (Skip("{")) return Members(depth + 1);
                if (Skip("null")) return null;
                if (Skip("true")) return true;
                if (Skip("false")) return false;
                var start = At;
                while (At < Text.Length && "0123456789+-.eE".IndexOf(Text[At]) >= 0) At++;
                if (At == start) throw Error();
                return double.Parse(Text.Substring(start, At - start), CultureInfo.InvariantCulture);
            }

            List<object> Items(int depth)
            {
                var items = new List<object>();
                while (!Skip("]"))
                {
                    if (items.Count > 0) Expect(",");
                    items.Add(Value(depth));
                }
                return items;
            }

            Dictionary<string, object> Members(int depth)
            {
                var members = new Dictionary<string, object>();
                while (!Skip("}"))
                {
                    if (members.Count > 0) Expect(",");
                    Expect("\"");
                    var name = Quoted();
                    Expect(":");
                    members[name] = Value(depth);
                }
                return members;
            }

            string Quoted()
            {
                var text = new StringBuilder();
                for (var next = Next(); next != '"'; next = Next())
                {
                    text.Append(next == '\\' ? Escaped() : next);
                }
                return text.ToString();
            }

            char Escaped()
            {
                var letter = Next();
                if (letter == 'u')
                {
                    var digits = new string(new[] { Next(), Next(), Next(), Next() });
                    return (char)ushort.Parse(digits, NumberStyles.HexNumber);
                }
                var index = "btnfr".IndexOf(letter);
                return index < 0 ? letter : "\b\t\n\f\r"[index];
            }

            char Next()
            {
                if (At == Text.Length) throw Error();
                return Text[At++];
            }

            bool Skip(string token)
            {
                while (At < Text.Length && char.IsWhiteSpace(Text[At])) At++;
                if (string.CompareOrdinal(Text, At, token, 0, token.Length) != 0) return false;
                At += token.Length;
                return true;
            }

            void Expect(string token)
            {
                if (!Skip(token)) throw Error();
            }
        }
    }
}
