using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using Voxcade;

static class Program
{
    static string Read(string table) => File.ReadAllText(".rows/" + table + ".json");

    static void Print(FormattableString text)
    {
        var bytes = Encoding.UTF8.GetBytes(FormattableString.Invariant(text));
        Console.OpenStandardOutput().Write(bytes, 0, bytes.Length);
    }

    static int Main()
    {
        // Here a decimal point would part thousands.
        CultureInfo.CurrentCulture = new CultureInfo("de-DE");
        var items = ItemsTable.Load(Read(ItemsTable.Name));
        ItemsRow sword = items[ItemsKey.Sword];
        var upgrade = items[sword.Upgrade];
        var rarity = upgrade.Rarity == ItemsRarity.Rare ? "rare" : "common";
        Print($"{sword.Id} {sword.Price} {sword.Weight} {sword.Tags[1]} {upgrade.Id} {rarity}|");

        var odd = OddTable.Load(Read("odd"));
        var keys = typeof(OddKey).GetFields().Select(field => (string)field.GetValue(null));
        var matches = keys.Select(key => odd[key].Word).Distinct().Count();
        Print($"{odd.Rows[0].Text}|{matches} ");

        var first = LootTable.Load(Read("loot"))[-1];
        var chance = first.Chance.HasValue ? "some" : "none";
        Print($"{first.Tint.R} {first.Tint.A} {first.At[1]} {first.Next} ");
        Print($"{first.Drops[0].MaxCount} {first.Grid[1][1]} {chance}|{ClipId.Wave}");

        try
        {
            ItemsTable.Load(Read("odd"));
            return 1;
        }
        catch (FormatException)
        {
            return EmptyTable.Load(Read("empty")).Rows.Count;
        }
    }
}
