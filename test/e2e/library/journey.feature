Feature: Library

  Scenario: Lend and return a book
    Then the "Days" field should contain "14"
    And the "Return book" button should be disabled
    When I check "Send reminders"
    Then the "Send reminders" checkbox should be checked
    When I select "History" in the "Shelf" combobox
    Then the "Shelf" combobox should show "History"
    When I type "Kettle" into "Name"
    Then the "Name" field should contain "Kettle"
    When I click the "Add" button
    Then I should see the row "Kettle", "5.00"
    And I should see "Kettle" once
    And the "Name" field should have the focus
    When I click the "Sort by title" button
    Then I should see "Apple", "Blue mug", "Kettle", "Pear" in that order
    When I click the "Blue mug" row
    Then the "Blue mug" row should be selected
    And the "Return book" button should be enabled
    When I click the "Return book" button
    Then I should not see the row "Blue mug", "8.50"
